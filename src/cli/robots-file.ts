import { FORBID_ALL, robotsAccess } from "../client/status.js";
import { checkFile } from "../lint/file-checks.js";
import { RobotsTxt } from "../robots-txt/robots-txt.js";
import { readSource } from "../robots-txt/source.js";
import type { Mode } from "../robots-txt/types.js";
import { printable } from "../text.js";
import type { RobotsInput } from "./input.js";
import { note } from "./output.js";

export function parseInput({ bytes, url, status = 200 }: RobotsInput, mode: Mode): RobotsTxt {
  const forbidden = robotsAccess(status, mode) === "disallow-all";
  return new RobotsTxt(readSource(forbidden ? FORBID_ALL : bytes, { mode, url }));
}

export function noteStatus({ name, status = 200 }: RobotsInput): void {
  if (robotsAccess(status) !== "parse") note(`${name} is not there to read (status ${status})`);
}

/** Says on standard error why the verdicts may not be what the file's author meant. */
export function noteSurprises(input: RobotsInput): void {
  noteStatus(input);
  checkFile(input.bytes, readSource(input.bytes), (code, _, message) => {
    if (code === "utf-16" || code === "html-page" || code === "past-max-bytes")
      note(`${printable(input.name)}: ${message}`);
  });
}
