import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { StateEffect, StateField, Transaction } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import type { LintFinding } from "robots-policy";
import { byId } from "./dom.js";

const setDeciding = StateEffect.define<DecorationSet>();
const decidingLines = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (lines, { effects, changes }) =>
    effects.find((effect) => effect.is(setDeciding))?.value ?? lines.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

export interface EditorEvents {
  /** The user changed the text: with words of their own, or by accepting a fix. */
  readonly onEdit: (isFix: boolean) => void;
  /** Whether what is pasted or dropped replaces the whole text. */
  readonly holdsExample: () => boolean;
}

/** A text box that stays quick with a file of any size. */
export class Editor {
  readonly #view: EditorView;

  constructor(id: string, hint: string, { onEdit, holdsExample }: EditorEvents) {
    const dropExample = (): void => {
      if (holdsExample()) this.text = "";
    };
    this.#view = new EditorView({
      parent: byId(id),
      extensions: [
        id === "robots" ? [lintGutter(), decidingLines] : [],
        lineNumbers(),
        history(),
        highlightSpecialChars(),
        placeholder(hint),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-labelledby": `${id}-label` }),
        EditorView.domEventHandlers({ paste: dropExample, drop: dropExample }),
        EditorView.updateListener.of(({ transactions }) => {
          const edit = transactions.find((each) => each.docChanged && each.annotation(Transaction.userEvent));
          if (edit) onEdit(edit.isUserEvent("input.fix"));
        }),
      ],
    });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  set text(insert: string) {
    if (insert !== this.text)
      this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert } });
  }

  #line(number: number): { from: number; to: number } {
    const { doc } = this.#view.state;
    const { from, to } = doc.line(Math.min(number, doc.lines));
    return { from, to };
  }

  /** Underlines the mistakes, and shades the lines that decide an answer. */
  mark(findings: readonly LintFinding[], deciding: Iterable<number>): void {
    const diagnostics = findings.map(({ line, severity, message }) => ({
      ...this.#line(line),
      severity,
      message,
    }));
    const shade = Decoration.line({ class: "deciding" });
    const shaded = Array.from(deciding, (line) => shade.range(this.#line(line).from));
    this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics), {
      effects: setDeciding.of(Decoration.set(shaded, true)),
    });
  }

  goTo(line: number): void {
    const { from, to } = this.#line(line);
    this.#view.focus();
    this.#view.dom.scrollIntoView({ block: "nearest" });
    this.#view.dispatch({
      selection: { anchor: to, head: from },
      effects: EditorView.scrollIntoView(from, { y: "center" }),
    });
  }

  replaceLine(line: number, insert: string): void {
    this.#view.dispatch({ changes: { ...this.#line(line), insert }, userEvent: "input.fix" });
    this.goTo(line);
  }
}
