import { describe, expect, it } from "vitest";
import google from "../../fixtures/google.json";
import legacy from "../../fixtures/legacy.json";
import rfc9309 from "../../fixtures/rfc9309.json";
import { parseRobotsTxt } from "../../src/entries/index.js";

for (const [mode, sections] of Object.entries({ rfc9309, legacy, google })) {
  describe.each(Object.entries(sections))(`${mode}: %s`, (_, cases) => {
    it.each(cases)("$name", ({ robots, agent = "examplebot", allowed, disallowed, crawlDelay }) => {
      const file = parseRobotsTxt(robots, { mode });
      const urls = [...allowed, ...disallowed];
      expect(urls.filter((url) => file.forAgent(agent).isAllowed(url))).toEqual(allowed);
      expect(urls.filter((url) => file.isAllowed(url, agent))).toEqual(allowed);
      if (crawlDelay) expect(file.forAgent(agent).crawlDelay).toBe(crawlDelay);
    });
  });
}
