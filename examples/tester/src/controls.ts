import { crawlerPurposes, crawlers } from "robots-policy/crawlers";
import { byId, element } from "./dom.js";
import { Editor } from "./editor.js";
import { PURPOSE_NAMES } from "./purposes.js";
import { EMPTY, type Field, linesOf, SITE_FIELDS, type Work } from "./work.js";

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

function isChoice(control: Control): control is HTMLInputElement {
  return control.type === "checkbox" || control.type === "radio";
}

/** The page's fields. They alone hold the work, so what is shown and what is checked cannot differ. */
export class Controls {
  readonly robots: Editor;
  readonly #form: HTMLFormElement = byId("question");
  readonly #editors: ReadonlyMap<Field, Editor>;
  #examples: Set<string> = new Set();

  constructor(onChange: () => void) {
    const edited = (field: Field, isFix = false): void => {
      if (!isFix) this.#dropExamples(field);
      this.#showView();
      onChange();
    };
    const editor = (field: Field, hint: string): Editor =>
      new Editor(field, hint, {
        onEdit: (isFix) => edited(field, isFix),
        holdsExample: () => this.#examples.has(field),
      });
    this.robots = editor("robots", "Paste your robots.txt here.");
    this.#editors = new Map([
      ["robots", this.robots],
      ["previous", editor("previous", "Paste the old robots.txt here.")],
      ["html", editor("html", "Paste the page's source here.")],
    ]);
    this.#listChoices();
    this.#form.addEventListener("submit", (event) => event.preventDefault());
    this.#form.addEventListener("input", ({ target }) => {
      const { name } = target as Control;
      if (name) edited(name as Field);
    });
    this.#form.addEventListener("paste", ({ target }) => {
      if (this.#examples.has((target as Control).name)) (target as HTMLTextAreaElement).select();
    });
  }

  #listChoices(): void {
    byId("known").append(
      ...Object.values(crawlers).map(({ token, operator }) => new Option(operator, token)),
    );
    for (const value of crawlerPurposes) {
      this.#named("purpose")[0]?.append(new Option(PURPOSE_NAMES[value], value));
      byId("block").append(
        element(
          "label",
          {},
          element("input", { type: "checkbox", name: "block", value }),
          PURPOSE_NAMES[value],
        ),
      );
    }
  }

  #named(field: Field): Control[] {
    return [...this.#form.querySelectorAll<Control>(`[name=${field}]`)];
  }

  #get(field: Field): string {
    const chosen = this.#named(field).filter((control) => !isChoice(control) || control.checked);
    return this.#editors.get(field)?.text ?? chosen.map(({ value }) => value).join("\n");
  }

  #set(field: Field, text: string): void {
    const editor = this.#editors.get(field);
    if (editor) editor.text = text;
    for (const control of this.#named(field)) {
      if (isChoice(control)) control.checked = linesOf(text).includes(control.value);
      else control.value = text;
    }
  }

  /** Once the user enters a part of their own site, what is left of the example must not change the answer. */
  #dropExamples(edited: Field): void {
    this.#examples.delete(edited);
    if (!SITE_FIELDS.includes(edited)) return;
    for (const field of this.#examples) this.#set(field as Field, "");
    this.#examples.clear();
  }

  #showView(): void {
    if (!this.#get("view")) this.#set("view", EMPTY.view);
    const view = this.#get("view");
    for (const part of this.#form.querySelectorAll<HTMLElement>("[data-views]"))
      part.hidden = !part.dataset.views?.includes(view);
  }

  get work(): Work {
    const fields = (Object.keys(EMPTY) as Field[]).map((field) => [field, this.#get(field)]);
    return { ...Object.fromEntries(fields), examples: [...this.#examples].join("\n") };
  }

  set work(work: Work) {
    for (const field of Object.keys(EMPTY) as Field[]) this.#set(field, work[field]);
    this.#examples = new Set(linesOf(work.examples).filter((field) => Object.hasOwn(EMPTY, field)));
    this.#showView();
  }
}
