import { printable } from "../base/text.js";
import { lintFileFormat, type Mode, parseRobotsTxt, type RobotsTxt } from "../entries/index.js";
import type { RobotsInput } from "./input.js";
import { note, UsageError } from "./output.js";

export function effectiveBody({ bytes, bodyIn }: RobotsInput, mode: Mode): string | Uint8Array {
  return bodyIn?.(mode) ?? bytes;
}

function noteStatus({ name, status = 200 }: RobotsInput): void {
  if (status >= 300) note(`${name} is not there to read (status ${status})`);
}

/** Parses the file, and says on standard error why its verdicts may not be what the author meant. */
export function parseWithNotes(input: RobotsInput, mode: Mode): RobotsTxt {
  noteStatus(input);
  const robots = parseRobotsTxt(effectiveBody(input, mode), { mode, url: input.url });
  for (const { code, message } of lintFileFormat(input.bytes, { mode })) {
    const text = `${printable(input.name)}: ${message}`;
    // No rule can be read from such a file, so "allowed" would be a guess.
    if ((code === "binary-file" || code === "utf-16") && robots.groups.length === 0)
      throw new UsageError(text);
    note(text);
  }
  return robots;
}
