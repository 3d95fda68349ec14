// Times the linter, the differ, the audit and the writer on growing files. Run it after a build: node test/bench/authoring.js
import { lintRobotsTxt } from "robots-policy";
import { auditRobotsTxt, diffRobotsTxt, writeRobotsTxt } from "robots-policy/authoring";
import { fill } from "../support/hostile.js";

function bestMs(work, passes = 7) {
  let best = Number.POSITIVE_INFINITY;
  for (let pass = 0; pass < passes; pass++) {
    const start = performance.now();
    work();
    best = Math.min(best, performance.now() - start);
  }
  return best;
}

const repeat = (count, line) => Array.from({ length: count }, (_, n) => line(n)).join("\n");

for (const lines of [500, 5000, 50_000]) {
  const text = repeat(lines / 2, (n) => `User-agent: ${n ? `bot${n}` : "*"}\nDisallow: /section/${n}/`);
  const perLine = (bestMs(() => lintRobotsTxt(text)) * 1000) / lines;
  console.log(`lint, a group for each rule, ${lines} lines: ${perLine.toFixed(1)} µs a line`);
}
for (const size of [122_000, 500_000, 2_000_000]) {
  const text = fill(size, (n) => `Disallow: /${(n + 2 ** 17).toString(2).replace(/./g, "*$&")}`);
  console.log(
    `lint, 18 wildcards a rule, ${size} bytes: ${bestMs(() => lintRobotsTxt(text), 3).toFixed(0)} ms`,
  );
}

const oneGroup = (count, pattern) =>
  `User-agent: *\n${repeat(count, (n) => `${n % 3 ? "Disallow" : "Allow"}: ${pattern(n)}`)}`;
const PAIRS = {
  "every rule changed": (count, side) => oneGroup(count, (n) => `/section/${n}/${side}`),
  "wildcards, one in ten changed": (count, side) =>
    oneGroup(count, (n) => `/*/part${n}/*.${n % 10 ? "html" : side}`),
  "a group for each rule": (count, side) =>
    repeat(count, (n) => `User-agent: bot${n}\nDisallow: /${n}/${side}`),
};
for (const count of [5000, 50_000]) {
  for (const [name, file] of Object.entries(PAIRS)) {
    const [before, after] = [file(count, "a"), file(count, "b")];
    const { changes, complete } = diffRobotsTxt(before, after);
    const ms = bestMs(() => diffRobotsTxt(before, after), 2).toFixed(0);
    console.log(
      `diff, ${count} rules, ${name}: ${ms} ms, ${changes.length} changes${complete ? "" : ", incomplete"}`,
    );
  }
  const text = oneGroup(count, (n) => `/section/${n}/`);
  console.log(`audit, ${count} rules: ${bestMs(() => auditRobotsTxt(text), 3).toFixed(1)} ms`);
}
const groups = [{ agents: ["*"], disallow: repeat(5000, (n) => `/section/${n}/`).split("\n") }];
console.log(
  `write, 5000 rules and a block: ${bestMs(() => writeRobotsTxt({ groups, block: ["ai-training"] }), 3).toFixed(0)} ms`,
);
