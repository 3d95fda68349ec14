import { describe, expect, it } from "vitest";
import { decide, parseMetaRobots, parseRobotsTxt } from "../../src/entries/index.js";

const short = ({ usage }) =>
  [usage.training, usage.aiInput, usage.search]
    .map((value) => ({ allowed: "y", disallowed: "n" })[value] ?? "-")
    .join("");
const U = "User-agent: *\n";

describe("in robots.txt", () => {
  const DRAFT = `${U}Disallow: /admin/\nContent-Usage: train-ai=n, search=y\nContent-Usage: /open/ train-ai=y`;
  const TOKEN = "User-agent: __USAGE_ai-training\nDisallow: /a\nAllow: /a/open";
  it.each([
    [`${U}Content-signal: search=yes,ai-train=no, use=reference`, "/a", "n-y"],
    [`# Content-Signal: ai-train=no\n${U}Content-Signal: AI-Input = Yes search=maybe`, "/a", "-y-"],
    [`${U}Content-Signal: ai-train=no, ai-train=yes`, "/a", "n--"],
    [`${U}Content-Signal: ai-train=yes\nAllow: /\n${U}Content-Signal: ai-train=no`, "/a", "n--"],
    [`${U}Content-Signal: ai-train=no\nContent-Signal: / ai-train=yes`, "/a", "y--"],
    [`${U}Content-Signal: ai-train=no\nAllow: /\nUser-agent: abot\nAllow: /`, "/a", "---"],
    ["User-agent: abot\nContent-Usage: train-ai=y\nUser-agent: bbot\nContent-Usage: train-ai=n", "/a", "y--"],
    [`${U}Content-Signal: ai-train=no, search=yes\nDisallow: /`, "/a", "n--"],
    [DRAFT, "/a", "n-y"],
    [DRAFT, "/open/a", "y-y"],
    [`Content-Signal: ai-train=no\n${U}Allow: /`, "/a", "n--"],
    ["Content-Usage: train-ai=n", "/a", "n--"],
    [`Content-Signal: ai-train=no, search=no\n${U}Content-Signal: search=yes`, "/a", "n-y"],
    [`Content-Signal: /a ai-train=no\n${U}Content-Signal: ai-train=yes`, "/a", "y--"],
    [`${U}Content-Signal: ai-train=no\nContent-Signal: /a search=yes`, "/a", "n-y"],
    [`${U}Content-Signal: ai-train=yes\nContent-Signal: /a ai-train=no`, "//example.com/a", "n--"],
    [`${U}Content-Signal: ai-train=yes\nContent-Signal: /a ai-train=no`, "/b", "y--"],
    [DRAFT, "/admin/a", "---"],
    [
      `${U}Content-Usage: /%61 train-ai=y\nContent-Usage: /a\ttrain-ai=n\nContent-Usage: /* search=y`,
      "/a",
      "n-y",
    ],
    [`${U}Content-Usage: /*.png$ train-ai=n\nContent-Usage: /a train-ai=y`, "/a.png", "n--"],
    [TOKEN, "/a", "n--"],
    [TOKEN, "/a/open", "y--"],
    [TOKEN, "/b", "y--"],
    [`${U}Disallow: /b`, "/a", "---"],
  ])("%j at %s", (text, url, expected) => {
    const robots = parseRobotsTxt(text);
    const indexed = robots.forAgent("abot");
    for (const warmUp of ["/1", "/2"]) indexed.isAllowed(warmUp);
    for (const given of [robots, indexed]) {
      const decision = decide({ url, agent: "abot", robots: given });
      expect([short(decision), decision.crawl]).toEqual([expected, robots.isAllowed(url, "abot")]);
    }
  });
});

it.each([
  [{ "Content-Usage": "train-ai=n, search=y" }, "n-y"],
  [{ "Content-Usage": "train-ai=n, train-ai=y" }, "y--"],
  [{ "Content-Usage": ["ai-use=n;x=1", "other=y"] }, "-n-"],
  ...["train-ai", 'train-ai="n"', "train-ai=no", "train-ai=N", "Train-AI=n, search=y"].map((value) => [
    { "content-usage": value },
    "---",
  ]),
  [new Headers({ "content-signal": "ai-train=yes, ai-input=yes, search=no" }), "yyn"],
  [{ "tdm-reservation": "1" }, "nn-"],
  [{ "tdm-reservation": "0" }, "yy-"],
  [{ "tdm-reservation": "0, 1" }, "nn-"],
  [{ "tdm-reservation": "yes" }, "---"],
  ["noai", "n--"],
  [{ "x-robots-tag": "noimageai", "content-type": "text/html" }, "---"],
  [{ "x-robots-tag": "noimageai", "content-type": "Image/PNG" }, "n--"],
  ["ABot: ai-training:disallow, ai-grounding: Allow", "ny-"],
  ["ai-grounding:disallowextended, ai-training: perhaps", "-n-"],
  ["bingbot: ai-training:disallow", "---"],
])("in the headers %j", (headers, expected) => {
  const decision = decide({ url: "/a", agent: "abot", headers });
  expect([short(decision), decision.crawl, decision.listing]).toEqual([expected, true, "full"]);
});

it("lets any refusal win, and names the carrier", () => {
  const { reasons } = decide({
    url: "/a",
    agent: "abot",
    robots: parseRobotsTxt(
      `${U}Content-Signal: search=yes, ai-input=yes\nAllow: /x\nUser-agent: __usage_ai-training\nDisallow: /`,
    ),
    meta: parseMetaRobots('<meta name="TDM-reservation" content=" 1 ">', "abot"),
    headers: { "tdm-reservation": "0", "content-usage": "search=n" },
  });
  expect(reasons).toEqual([
    "training: disallowed by the __usage_ai-training group of robots.txt, line 5",
    "aiInput: disallowed by the tdm-reservation meta tag",
    "search: disallowed by the content-usage header",
  ]);
  expect(
    decide({ url: "/", agent: "a", robots: parseRobotsTxt(`${U}Content-Signal: search=no`) }).reasons,
  ).toEqual(["search: disallowed by content-signal on robots.txt line 2"]);
});
