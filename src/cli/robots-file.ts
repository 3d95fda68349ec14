import { printable } from "../base/text.js";
import { lintFileFormat, type Mode, parseRobotsTxt, type RobotsTxt } from "../entries/index.js";
import type { RobotsInput } from "./input.js";
import { note, UsageError } from "./output.js";

/** The file that the input stands for in this mode: its bytes, unless its status forbids everything. */
export function effectiveBody({ bytes, forbidsAll }: RobotsInput, mode: Mode): string | Uint8Array {
  return forbidsAll?.(mode) ? "User-agent: *\nDisallow: /" : bytes;
}

export function parseQuietly(input: RobotsInput, mode: Mode): RobotsTxt {
  return parseRobotsTxt(effectiveBody(input, mode), { mode, url: input.url });
}

export function noteStatus({ name, status = 200 }: RobotsInput): void {
  if (status >= 300) note(`${name} is not there to read (status ${status})`);
}

/** Parses the file, and says on standard error why its verdicts may not be what the author meant. */
export function parseWithNotes(input: RobotsInput, mode: Mode): RobotsTxt {
  noteStatus(input);
  const robots = parseQuietly(input, mode);
  for (const { code, message } of lintFileFormat(input.bytes, { mode })) {
    const text = `${printable(input.name)}: ${message}`;
    // No rule can be read from such a file, so "allowed" would be a guess.
    if ((code === "binary-file" || code === "utf-16") && robots.groups.length === 0)
      throw new UsageError(text);
    note(text);
  }
  return robots;
}
