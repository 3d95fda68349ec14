// HTML §13.2.6.5: these tags end SVG and MathML content.
const BREAKS_OUT =
  /^(?:b|big|blockquote|body|br|center|code|dd|div|dl|dt|em|embed|h[1-6]|head|hr|i|img|li|listing|menu|meta|nobr|ol|p|pre|ruby|s|small|span|strong|strike|su[bp]|table|tt|u|ul|var)$/;
/** Inside SVG and MathML, these hold HTML again. */
const HOLDS_HTML = /^(?:svg (?:foreignobject|desc|title)|math (?:mi|mo|mn|ms|mtext))$/;

/** The few open elements that change what a tag means. A full stack would cost more than linear time. */
export class HtmlContext {
  readonly #open: { name: string; language: string }[] = [];
  readonly #counts = new Map<string, number>();

  /** In SVG or MathML, where `script`, `style` and `title` hold markup. */
  get isForeign(): boolean {
    return this.#language !== "html";
  }

  get inTemplate(): boolean {
    return Boolean(this.#counts.get("template"));
  }

  get #language(): string {
    return this.#open[this.#open.length - 1]?.language ?? "html";
  }

  open(name: string, selfClosing: boolean): void {
    this.#breakOut(name);
    if (this.isForeign) {
      if (selfClosing) return;
      if (name === "svg" || name === "math") this.#push(name, this.#language);
      else if (HOLDS_HTML.test(`${this.#language} ${name}`)) this.#push(name, "html");
    } else if (name === "template") this.#push(name, "html");
    else if ((name === "svg" || name === "math") && !selfClosing) this.#push(name, name);
  }

  close(name: string): void {
    if (this.#open.length === 0) return;
    this.#breakOut(name);
    // No end tag but its own gets out of a template.
    while (this.#counts.get(name) && (name === "template" || this.#open.at(-1)?.name !== "template")) {
      if (this.#pop() === name) return;
    }
  }

  #breakOut(name: string): void {
    while (this.isForeign && BREAKS_OUT.test(name)) this.#pop();
  }

  #push(name: string, language: string): void {
    this.#open.push({ name, language });
    this.#counts.set(name, (this.#counts.get(name) ?? 0) + 1);
  }

  #pop(): string {
    const name = this.#open.pop()?.name ?? "";
    this.#counts.set(name, (this.#counts.get(name) ?? 1) - 1);
    return name;
  }
}
