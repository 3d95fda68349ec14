import { lintRobotsTxt } from "robots-policy";
import { auditRobotsTxt, diffRobotsTxt } from "robots-policy/authoring";
import { fill } from "../support/hostile.js";
import { generateFile, randomSource } from "./corpus.js";
import { figure, race, table } from "./measure.js";

const repeat = (count, line) => Array.from({ length: count }, (_, n) => line(n)).join("\n");
const oneGroup = (count, pattern) =>
  `User-agent: *\n${repeat(count, (n) => `${n % 3 ? "Disallow" : "Allow"}: ${pattern(n)}`)}`;

const lint = (text) => () => lintRobotsTxt(text);
const diff = (file) => (count) => {
  const [before, after] = [file(count, "a"), file(count, "b")];
  if (!diffRobotsTxt(before, after).complete)
    console.log(`The next comparison of ${count} rules stops early.`);
  return () => diffRobotsTxt(before, after);
};

/** Each makes its job for a number of lines. */
const JOBS = {
  "Lint: one group": (lines) => lint(generateFile(randomSource(1), lines)),
  "Lint: a group for each rule": (lines) =>
    lint(repeat(lines / 2, (n) => `User-agent: ${n ? `bot${n}` : "*"}\nDisallow: /section/${n}/`)),
  "Lint: 18 wildcards in each rule": (lines) =>
    lint(fill(lines * 40, (n) => `Disallow: /${(n + 2 ** 17).toString(2).replace(/./g, "*$&")}`)),
  "Diff: every rule changed": diff((count, side) => oneGroup(count, (n) => `/section/${n}/${side}`)),
  "Diff: wildcards, one in ten changed": diff((count, side) =>
    oneGroup(count, (n) => `/*/part${n}/*.${n % 10 ? "html" : side}`),
  ),
  "Diff: a group for each rule": diff((count, side) =>
    repeat(count / 2, (n) => `User-agent: bot${n}\nDisallow: /${n}/${side}`),
  ),
  Audit: (lines) => {
    const text = oneGroup(lines, (n) => `/section/${n}/`);
    return () => auditRobotsTxt(text);
  },
};

export default function run() {
  table(
    "Authoring",
    ["Work", "5,000 lines", "50,000 lines"],
    Object.entries(JOBS).map(([name, make]) => [
      name,
      ...Object.values(race({ usual: make(5000), tenfold: make(50_000) }, 3)).map((ms) => `${figure(ms)} ms`),
    ]),
  );
}
