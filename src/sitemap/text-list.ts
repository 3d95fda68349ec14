import { LineSplitter } from "../base/line-splitter.js";
import type { Findings, FormatReader } from "./findings.js";
import { MAX_FIELD_LENGTH } from "./limits.js";

/** Reads one URL a line. The last line counts only if the file was not cut short. */
export function createTextListReader(findings: Findings): FormatReader {
  const lines = new LineSplitter(MAX_FIELD_LENGTH + 1);

  function readLine(line: string): void {
    const isTooLong = line.length > MAX_FIELD_LENGTH;
    const text = line.trim();
    if (!isTooLong && (!text || text[0] === "#")) return;
    findings.count();
    const url = isTooLong ? undefined : findings.toUrl(text);
    if (url) findings.entries.push({ kind: "page", url });
    else if (isTooLong)
      findings.problems.push(["field-too-long", `a line is longer than ${MAX_FIELD_LENGTH} characters`]);
    else findings.reportInvalidUrl(text);
  }

  return {
    write(text) {
      for (const line of lines.push(text)) readLine(line);
    },
    end: () => readLine(lines.unfinished),
  };
}
