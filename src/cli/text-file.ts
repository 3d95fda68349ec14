import { lintFileFormat } from "../entries/index.js";
import { type RobotsInput, readRobots } from "./input.js";
import { UsageError } from "./output.js";
import { parseWithNotes } from "./robots-file.js";

/** Reads a robots.txt and notes what is odd about it. A binary one is refused, as it would allow everything. */
export async function readTextFile(source: string): Promise<RobotsInput> {
  const input = await readRobots(source);
  const binary = lintFileFormat(input.bytes).find(({ code }) => code === "binary-file");
  if (binary) throw new UsageError(`${input.name}: ${binary.message}`);
  parseWithNotes(input, "rfc9309");
  return input;
}
