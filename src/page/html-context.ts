// HTML §13.2.6.5: these tags end SVG and MathML content.
const BREAKS_OUT =
  /^(?:b|big|blockquote|body|br|center|code|dd|div|dl|dt|em|embed|h[1-6]|head|hr|i|img|li|listing|menu|meta|nobr|ol|p|pre|ruby|s|small|span|strong|strike|su[bp]|table|tt|u|ul|var)$/;
/** Inside SVG and MathML, these hold HTML again. */
const HOLDS_HTML = /^(?:svg (?:foreignobject|desc|title)|math (?:mi|mo|mn|ms|mtext))$/;
/** In HTML, what follows these is text, however much it looks like tags. */
export const HOLDS_TEXT = /^(?:script|style|title|textarea|xmp|iframe|noembed|noframes|plaintext)$/;
const MAX_DEPTH = 64;

/**
 * The few open elements that change what a tag means. It follows well-formed markup exactly. Where only a full tree
 * builder could tell what is open, which takes more than linear time, it says that it is in doubt.
 */
export class HtmlContext {
  inDoubt = false;
  /** The elements from the outermost `svg` or `math` on, each with the language of its content. */
  readonly #open: { name: string; language: string }[] = [];
  #templates = 0;
  #inSelect = false;

  /** In SVG or MathML, where `script`, `style` and `title` hold markup. */
  get isForeign(): boolean {
    return this.#language !== "html";
  }

  get mayBeForeign(): boolean {
    return this.inDoubt || this.#open.length > 0;
  }

  get inTemplate(): boolean {
    return this.#templates > 0 && !this.inDoubt;
  }

  get #language(): string {
    return this.#open.at(-1)?.language ?? "html";
  }

  open(name: string, selfClosing: boolean): void {
    while (this.isForeign && BREAKS_OUT.test(name)) this.#open.pop();
    if (this.isForeign) {
      // What these two mean depends on their attributes.
      if (name === "font" || name === "annotation-xml") this.#doubt();
      else if (!selfClosing)
        this.#push(name, HOLDS_HTML.test(`${this.#language} ${name}`) ? "html" : this.#language);
    } else if (this.#inSelect && !/^(?:option|optgroup|hr|script)$/.test(name)) this.#doubt();
    else if (name === "svg" || name === "math") {
      if (!selfClosing) this.#push(name, name);
    } else if (this.#open.length > 0) {
      if (HOLDS_TEXT.test(name)) this.#push(name, "html");
      else this.#doubt();
    } else if (name === "select") this.#inSelect = true;
    else if (name === "template") this.#templates++;
    else if (name === "col" && this.#templates > 0) this.#doubt();
  }

  close(name: string): void {
    if (this.#open.length > 0) {
      // An end tag that closes nothing here may close an HTML element around the SVG, or be ignored.
      const depth = this.#open.findLastIndex((element) => element.name === name);
      if (depth < 0) this.#doubt();
      else this.#open.length = depth;
    } else if (name === "select") this.#inSelect = false;
    else if (name === "template" && this.#templates > 0) this.#templates--;
  }

  #push(name: string, language: string): void {
    if (this.#open.push({ name, language }) > MAX_DEPTH) this.#doubt();
  }

  #doubt(): void {
    this.inDoubt = true;
    this.#open.length = 0;
  }
}
