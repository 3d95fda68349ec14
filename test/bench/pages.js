import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Parser } from "htmlparser2";
import { decide, parseMetaRobots, parseRobotsTxt, parseXRobotsTag } from "robots-policy";
import { generatePage, randomSource } from "./corpus.js";
import { figure, race, table } from "./measure.js";

const AGENT = "YouBot";
const META = "<meta name=robots content=noindex>";
const flat = (text) => Buffer.from(text).toString();
const page = (unit) => (count) => {
  const html = flat(unit.repeat(count) + META);
  return () => parseMetaRobots(html, AGENT);
};
const header = (unit) => (count) => {
  const value = flat(unit.repeat(count));
  return () =>
    decide({
      url: "/",
      agent: AGENT,
      headers: { "x-robots-tag": value, "content-signal": value, "content-usage": value },
    });
};

const GROWING = [
  ["50 MB page, meta last", page('<p class="text">Some words and <a href="/x">a link</a>'), 925_000],
  ["100,000 metas", page(META), 100_000],
  ["1,000,000 nested tags", page("<div><svg></math>"), 500_000],
  ["1,000,000 unclosed comments", page("<!-- "), 1_000_000],
  ["1,000,000 unclosed quotes", page("<a name='"), 1_000_000],
  ["1,000,000 unclosed metas", page('<meta a="'), 1_000_000],
  ["100,000 scripts", page("<script><!--</script>"), 100_000],
  ["1 MB header of rules", header("abot: noindex, max-snippet: 5, "), 32_000],
  ["1 MB header of dates", header("unavailable_after: Fri, 05 Mar 2027 "), 28_000],
  ["1 MB header of keys", header("unavailable_after:"), 55_000],
  ["1 MB header of blanks", header(" "), 1_000_000],
  ["1 MB header, one word", header("a"), 1_000_000],
];

export default function run({ pages: folder }) {
  const random = randomSource(1);
  const files = folder
    ? readdirSync(folder).map((name) => readFileSync(join(folder, name)))
    : Array.from({ length: 90 }, () => Buffer.from(generatePage(random, 1000)));
  const texts = files.map(String);
  const megabytes = files.reduce((sum, file) => sum + file.length, 0) / 1e6;
  const plainPass = (html) => new Parser({ onopentag() {} }).end(html);
  const times = race({
    strings: () => texts.map((html) => parseMetaRobots(html, AGENT)),
    stringsPeer: () => texts.map(plainPass),
    bytes: () => files.map((bytes) => parseMetaRobots(bytes, AGENT)),
    bytesPeer: () => files.map((bytes) => plainPass(bytes.toString())),
  });
  const speed = (ms) => `${figure((megabytes / ms) * 1000)} MB/s`;
  table(
    `parseMetaRobots: ${files.length} ${folder ? "" : "generated "}pages`,
    ["Input", "robots-policy", "A plain htmlparser2 pass", "Ratio"],
    ["strings", "bytes"].map((name) => [
      name,
      speed(times[name]),
      speed(times[`${name}Peer`]),
      `${figure(times[`${name}Peer`] / times[name])}x`,
    ]),
  );

  const robots = parseRobotsTxt("User-agent: *\nContent-Signal: ai-train=no\nDisallow: /cart");
  const meta = parseMetaRobots(META, AGENT);
  const headers = new Headers({
    "x-robots-tag": "noarchive, otherbot: nofollow",
    "content-type": "text/html",
  });
  const calls = {
    "`parseXRobotsTag`, one rule": () => parseXRobotsTag("noindex", AGENT),
    "`parseXRobotsTag`, prefixes and a date": () =>
      parseXRobotsTag("abot: none, youbot: unavailable_after: 5 Mar 2027 10:00:00 PST", AGENT),
    "`decide`, robots.txt alone": () => decide({ url: "https://example.com/a", agent: AGENT, robots }),
    "`decide`, with metas and `Headers`": () =>
      decide({ url: "https://example.com/a", agent: AGENT, robots, meta, headers }),
  };
  table(
    "Headers and decisions",
    ["Call", "Time"],
    Object.entries(calls).map(([name, call]) => [
      name,
      `${figure(race({ job: () => Array.from({ length: 1000 }, call) }, 3).job)} µs`,
    ]),
  );

  table(
    "Growth",
    ["Input", "A tenth", "Full size"],
    GROWING.map(([name, make, count]) => [
      name,
      ...Object.values(race({ tenth: make(count / 10), full: make(count) }, 2)).map(
        (ms) => `${figure(ms)} ms`,
      ),
    ]),
  );
}
