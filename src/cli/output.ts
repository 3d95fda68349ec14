import { once } from "node:events";
import { getSystemErrorMap, styleText } from "node:util";
import { printable } from "../base/text.js";

/** A wrong call or an unreadable input: one line, and exit code 2. */
export class UsageError extends Error {}

const useColour = Boolean(process.stdout.isTTY) && !process.env.NO_COLOR && process.env.TERM !== "dumb";

export function paint(style: "red" | "green" | "yellow" | "dim", text: string): string {
  return useColour ? styleText(style, text, { validateStream: false }) : text;
}

export function verdictWord(allowed: boolean): string {
  return allowed ? paint("green", "allowed   ") : paint("red", "disallowed");
}

/** JSON leaves C1 controls and direction marks raw, and a terminal acts on them. */
export function toJson(value: unknown): string {
  return JSON.stringify(value).replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Waits when the reader is slow, so that memory stays flat. */
export async function write(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}

export function writeLines(lines: readonly string[]): Promise<void> {
  return write(lines.map((line) => `${line}\n`).join(""));
}

export function note(text: string): void {
  process.stderr.write(`robots-policy: ${text}\n`);
}

/** A failed file operation in the system's words, without the call and the path that Node adds. */
export function describeFileError(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}

/** An error's message, as one line on standard error. */
export function fail(message: string): void {
  note(
    printable(
      message
        .trim()
        .replace(/^error: /, "")
        .replaceAll("\n", " "),
      1000,
    ),
  );
}
