/** Milliseconds of the best of several passes for each job. Passes alternate, so noise hits all jobs alike. */
export function race(jobs, passes = 7) {
  const best = Object.fromEntries(Object.keys(jobs).map((name) => [name, Infinity]));
  for (let pass = 0; pass < passes; pass++) {
    for (const [name, job] of Object.entries(jobs)) {
      // A short job gets more turns, or it would only ever be timed on caches that the long one has emptied.
      const until = performance.now() + 100;
      do best[name] = Math.min(best[name], once(job));
      while (performance.now() < until);
    }
  }
  return best;
}

export function once(job) {
  const start = performance.now();
  job();
  return performance.now() - start;
}

/** Bytes of heap and buffers in use after collection. */
export async function bytesInUse() {
  for (let pass = 0; pass < 4; pass++) {
    globalThis.gc();
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

/** Bytes that the value returned by `build` holds. */
export async function bytesHeld(build) {
  const before = await bytesInUse();
  const kept = [await build()];
  const held = (await bytesInUse()) - before;
  kept.pop();
  return held;
}

export const figure = (number) => Number(number.toPrecision(3)).toLocaleString("en-US");

export function table(title, header, rows) {
  const lines = [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  console.log(`\n## ${title}\n\n${lines.join("\n")}`);
}

export function ratioTable(title, rows) {
  table(
    title,
    ["Workload", "robots-policy", "robots-parser", "Ratio"],
    rows.map(([name, unit, { ours, peer }]) => [
      name,
      `${figure(ours)} ${unit}`,
      `${figure(peer)} ${unit}`,
      `${figure(peer / ours)}x`,
    ]),
  );
}
