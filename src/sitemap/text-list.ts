import { LineSplitter } from "../base/line-splitter.js";
import type { Findings, FormatReader } from "./findings.js";
import { MAX_FIELD_LENGTH } from "./limits.js";

/** Reads one URL a line. The last line counts only if the file was not cut short. */
export function createTextListReader(findings: Findings): FormatReader {
  const lines = new LineSplitter(MAX_FIELD_LENGTH + 1);

  function readAddress(text: string): void {
    findings.count();
    const url = findings.toUrl(text);
    if (url) findings.entries.push({ kind: "page", url });
    else findings.reportInvalidUrl(text);
  }

  function readLine(line: string): void {
    const isTooLong = line.length > MAX_FIELD_LENGTH;
    const text = line.trim();
    if (!isTooLong && (!text || text[0] === "#")) return;
    if (isTooLong) {
      findings.count();
      findings.problems.push(["field-too-long", `a line is longer than ${MAX_FIELD_LENGTH} characters`]);
    } else if (/[\s<]/.test(text)) {
      // Scripts print several addresses on a line, further columns after a tab, or a line break for browsers.
      for (const part of text.split(/\s(?=https?:\/\/)|<br ?\/?>/i)) {
        const [address] = part.trim().split("\t", 1);
        if (address) readAddress(address.trim());
      }
    } else readAddress(text);
  }

  return {
    write(text) {
      for (const line of lines.push(text)) readLine(line);
    },
    end: () => readLine(lines.unfinished),
  };
}
