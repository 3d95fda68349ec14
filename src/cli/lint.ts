import { printable, readText } from "../base/text.js";
import { lintWithCrawlers } from "../entries/authoring.js";
import { readRobots } from "./input.js";
import { paint, toJson, UsageError, writeLines } from "./output.js";

const COLOURS = { error: "red", warning: "yellow", info: "dim" } as const;

export async function lint(
  source: string,
  { json, maxWarnings = Number.POSITIVE_INFINITY }: { json?: boolean; maxWarnings?: number },
): Promise<void> {
  const { name: address, bytes, status = 200 } = await readRobots(source);
  if (status >= 300) throw new UsageError(`${address} is not there to read (status ${status})`);
  const findings = lintWithCrawlers(bytes);
  const bySeverity = Object.groupBy(findings, ({ severity }) => severity);
  if (bySeverity.error || (bySeverity.warning?.length ?? 0) > maxWarnings) process.exitCode = 1;
  if (json) return writeLines([toJson(findings)]);
  const lines = readText(bytes, bytes.length).split(/\r\n?|\n/);
  const name = printable(address, 1000);
  const report = findings.flatMap(({ code, severity, line, message }) => [
    `${name}:${line}: ${paint(COLOURS[severity], severity)} ${code}: ${message}`,
    ...(code === "binary-file"
      ? []
      : [paint("dim", `  ${line} | ${printable(lines[line - 1]?.trim() ?? "")}`)]),
  ]);
  const counts = (["error", "warning", "info"] as const).map(
    (kind) => `${kind}: ${bySeverity[kind]?.length ?? 0}`,
  );
  return writeLines([...report, `${name}: ${findings.length > 0 ? counts.join(", ") : "no findings"}`]);
}
