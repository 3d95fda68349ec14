import { checkFile } from "../authoring/lint/file-checks.js";
import { printable } from "../base/text.js";
import { effectiveFile, robotsAccess } from "../client/status.js";
import { RobotsTxt } from "../robots/robots-txt.js";
import type { Mode } from "../robots/syntax/modes.js";
import { readSource, type Source } from "../robots/syntax/source.js";
import type { RobotsInput } from "./input.js";
import { note } from "./output.js";

function scan({ bytes, url, status = 200 }: RobotsInput, mode: Mode): Source {
  return readSource(effectiveFile(status, bytes, mode), { mode, url });
}

export function parseQuietly(input: RobotsInput, mode: Mode): RobotsTxt {
  return new RobotsTxt(scan(input, mode));
}

export function noteStatus({ name, status = 200 }: RobotsInput): void {
  if (robotsAccess(status) !== "parse") note(`${name} is not there to read (status ${status})`);
}

/** Parses the file, and says on standard error why its verdicts may not be what the author meant. */
export function parseWithNotes(input: RobotsInput, mode: Mode): RobotsTxt {
  const source = scan(input, mode);
  noteStatus(input);
  checkFile(input.bytes, source, (code, _, message) => {
    if (code === "utf-16" || code === "html-page" || code === "past-max-bytes")
      note(`${printable(input.name)}: ${message}`);
  });
  return new RobotsTxt(source);
}
