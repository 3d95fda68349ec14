// Times the linter on growing files. Run it after a build: node test/bench/authoring.js
import { lintRobotsTxt } from "robots-policy";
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
