import { expect, it } from "vitest";
import { compilePatterns } from "../../src/robots/match/compile.js";
import { scratch } from "../../src/robots/match/scratch.js";
import { findRule } from "../../src/robots/match/search.js";
import { dialectOf } from "../../src/robots/syntax/modes.js";

it("counts hash collisions as work", () => {
  const index = compilePatterns(
    Array.from({ length: 300 }, (_, n) => `/${n}x`),
    dialectOf("rfc9309"),
  );
  const workFor = (given) => {
    expect(findRule(given, "/~", 0)).toBe(0);
    return scratch.work;
  };
  // The same tree, with every run in one chain that each bucket leads to.
  const bytes = new DataView(index.bytes.buffer.slice(index.bytes.byteOffset));
  const runs = [];
  for (let bucket = 0; bucket < index.root; bucket += 4)
    for (let run = bytes.getInt32(bucket); run; run = bytes.getInt32(run + 4)) runs.push(run);
  for (const [place, run] of runs.entries()) bytes.setInt32(run + 4, runs[place + 1] ?? 0);
  for (let bucket = 0; bucket < index.root; bucket += 4) bytes.setInt32(bucket, runs[0]);
  expect(workFor({ ...index, bytes }) - workFor(index)).toBeGreaterThan(290);
});
