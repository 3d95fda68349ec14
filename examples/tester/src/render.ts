import type { Answer, Row, Section } from "./answer.js";
import { element } from "./dom.js";
import type { Editor } from "./editor.js";

const MAX_TEXT_LENGTH = 400;

function short(text: string): string {
  return text.length > MAX_TEXT_LENGTH ? `${text.slice(0, MAX_TEXT_LENGTH)}…` : text;
}

function note(text: string): HTMLElement {
  return element("p", { className: "note" }, short(text));
}

/** Shows answers in one part of the page. */
export class AnswerView {
  readonly #root: HTMLElement;
  readonly #editor: Editor;
  /** The sections that the user has opened or closed, by their titles without the figures. */
  readonly #toggled: Map<string, boolean> = new Map();
  #shown = "";

  constructor(root: HTMLElement, editor: Editor) {
    this.#root = root;
    this.#editor = editor;
  }

  /** Says that what is shown belongs to an earlier text. */
  markStale(): void {
    this.#root.ariaBusy = "true";
  }

  show(answer: Answer): void {
    this.#root.ariaBusy = "false";
    // Leaving an equal answer alone keeps the focus, and spares a screen reader the repeat.
    const json = JSON.stringify(answer);
    if (json === this.#shown) return;
    this.#shown = json;
    const [lead, details] = this.#root.children as unknown as [HTMLElement, HTMLElement];
    lead.className = `lead ${answer.tone}`;
    lead.replaceChildren(element("h2", {}, short(answer.headline)), ...answer.notes.map(note));
    details.replaceChildren(...answer.sections.map((section) => this.#section(section)));
  }

  #section({ title, rows, more, isOpen }: Section): HTMLElement {
    const key = title.replace(/[\d,]|s\b/g, "");
    const summary = element("summary", { onclick: () => this.#toggled.set(key, !details.open) }, title);
    const list = element("ul", {}, ...rows.map((row) => this.#row(row)));
    const details: HTMLDetailsElement = element(
      "details",
      { open: this.#toggled.get(key) ?? isOpen },
      summary,
      list,
    );
    if (more > 0) details.append(note(`${more.toLocaleString("en")} more are not shown.`));
    return details;
  }

  #row({ tone, label, subject, notes = [], place, fix }: Row): HTMLElement {
    const body = element("div", {}, element("p", {}, short(subject)));
    const addButton = (text: string, onclick: () => void): void =>
      body.append(element("button", { type: "button", onclick }, short(text)));
    if (place) addButton(place.text, () => this.#editor.goTo(place.line));
    if (place && fix) {
      // After an edit the line may have moved, and the fix would overwrite another.
      addButton(
        `Change to ${fix}`,
        () => this.#root.ariaBusy === "false" && this.#editor.replaceLine(place.line, fix),
      );
    }
    body.append(...notes.map(note));
    return element("li", { className: tone }, element("strong", {}, label), body);
  }
}
