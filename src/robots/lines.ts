import { type Field, Kind, readField } from "./fields.js";
import type { Dialect } from "./modes.js";
import { scanQuickly } from "./shortcuts/scan.js";

/** A file as numbered lines. Only offsets are kept; strings are cut when someone asks for them. */
export class Lines {
  readonly text: string;
  readonly dialect: Dialect;
  readonly count: number;
  /** For each line, its offset times 16 plus its kind; then the end of the text. */
  readonly entryOfLine: number[] = [];
  /** The indexes of the agent lines. */
  readonly agentLines: number[] = [];

  constructor(text: string, dialect: Dialect) {
    this.text = text;
    this.dialect = dialect;
    if (SHORTCUTS) scanQuickly(this);
    else {
      // RFC 9309 §2.2: a line ends in CR, LF or CRLF.
      for (const { 0: line, index } of text.matchAll(/(?!$)[^\r\n]*\r?\n?/g)) {
        const { kind } = readField(line, index === 0, dialect);
        if (kind === Kind.Agent) this.agentLines.push(this.entryOfLine.length);
        this.entryOfLine.push(index * 16 + kind);
      }
    }
    this.count = this.entryOfLine.push(text.length * 16) - 1;
  }

  kindOf(index: number): Kind {
    return (this.entryOfLine[index] as number) & 7;
  }

  /** The offset of the line's first character; `count` gives the end of the text. */
  startOf(index: number): number {
    return (this.entryOfLine[index] as number) >>> 4;
  }

  /** The line as written, with its line end. */
  raw(index: number): string {
    return this.text.slice(this.startOf(index), this.startOf(index + 1));
  }

  field(index: number): Field {
    return readField(this.raw(index), index === 0, this.dialect);
  }
}
