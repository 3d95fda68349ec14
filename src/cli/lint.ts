import { lintRobotsTxt } from "../authoring/lint/lint.js";
import { printable } from "../base/text.js";
import { readSource } from "../robots/syntax/source.js";
import { readRobots } from "./input.js";
import { paint, toJson, writeLines } from "./output.js";
import { noteStatus } from "./robots-file.js";

const COLOURS = { error: "red", warning: "yellow", info: "dim" } as const;

export async function lint(source: string, { json }: { json?: boolean }): Promise<void> {
  const input = await readRobots(source);
  noteStatus(input);
  const findings = lintRobotsTxt(input.bytes);
  if (findings.some(({ severity }) => severity === "error")) process.exitCode = 1;
  if (json) return writeLines([toJson(findings)]);
  const { lines } = readSource(input.bytes);
  const name = printable(input.name, 1000);
  const report = findings.flatMap(({ code, severity, line, message }) => [
    `${name}:${line}: ${paint(COLOURS[severity], severity)} ${code}: ${message}`,
    paint("dim", `  ${line} | ${printable(lines.read(line - 1).text.trim())}`),
  ]);
  const counts = Object.keys(COLOURS).map(
    (kind) => `${kind}: ${findings.filter(({ severity }) => severity === kind).length}`,
  );
  return writeLines([...report, `${name}: ${findings.length > 0 ? counts.join(", ") : "no findings"}`]);
}
