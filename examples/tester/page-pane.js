import { decide, parseMetaRobots, parseRobotsTxt } from "robots-policy";
import { byId, element, linesOf } from "./dom.js";

export function showDecision(agent) {
  const fields = linesOf("headers").map((line) => [line, /^([\w-]+):(.*)/.exec(line)]);
  const { crawl, listing, follow, archive, page, usage, reasons } = decide({
    url: byId("page-url").value.trim() || "/",
    agent,
    robots: parseRobotsTxt(byId("robots").value),
    meta: parseMetaRobots(byId("html").value, agent),
    headers: fields.flatMap(([, match]) => (match ? [match.slice(1)] : [])),
  });
  const rows = {
    Crawl: crawl,
    Listing: listing,
    "Follow links": follow,
    "Keep a copy": archive,
    Snippet:
      crawl && page.snippet && (page.maxSnippet === undefined || `up to ${page.maxSnippet} characters`),
    "AI training": usage.training,
    "AI input": usage.aiInput,
    Search: usage.search,
    "Rules read":
      page.directives.map(({ name, value }) => (value ? `${name}: ${value}` : name)).join(", ") ||
      "(none found)",
  };
  byId("decision").replaceChildren(
    ...Object.entries(rows).flatMap(([name, value = "not stated"]) => {
      const text = typeof value === "boolean" ? (value ? "allowed" : "disallowed") : value;
      return [element("dt", "", name), element("dd", /^(?:dis)?allowed$/.test(text) ? text : "", text)];
    }),
  );
  const notes = [
    ...reasons,
    ...fields.filter(([, match]) => !match).map(([line]) => `Not a "Name: value" header: ${line}`),
  ];
  byId("reasons").replaceChildren(
    ...(notes.length > 0 ? notes : ["Nothing restricts this page."]).map((text) => element("li", "", text)),
  );
}
