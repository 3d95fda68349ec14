/** Cuts text that arrives in pieces into lines. A CRLF that falls between two pieces gives an extra empty line. */
export class LineSplitter {
  /** What came after the last line end. */
  unfinished = "";
  readonly #maxLength: number;

  /** An endless line is too long whatever follows, so only `maxLength` characters of it need be kept. */
  constructor(maxLength: number) {
    this.#maxLength = maxLength;
  }

  /** The lines that this piece completes. */
  push(text: string): string[] {
    const lines = text.includes("\r") ? text.split(/\r\n?|\n/) : text.split("\n");
    lines[0] = this.unfinished + lines[0];
    this.unfinished = (lines.pop() as string).slice(0, this.#maxLength);
    return lines;
  }
}
