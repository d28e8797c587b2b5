// The text box, by CodeMirror. It is a download of its own, and so imports nothing of the page's.

import { autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { javascriptLanguage } from "@codemirror/lang-javascript";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

/** @import { CompletionContext } from "@codemirror/autocomplete" */
/** @import { Code } from "../engine/types.js" */

/**
 * @typedef {object} Listener
 * @property {(isFresh: boolean) => void} edit It is fresh if most of the text went in one stroke.
 * @property {() => void} run
 * @property {(language: Code["language"]) => { form: string, help: string }[]} members Of `context`.
 */

const LANGUAGES = {
  javascript: [javascriptLanguage, indentUnit.of("  ")],
  python: [pythonLanguage, indentUnit.of("    ")],
};

export class TextBox {
  #view;
  #listener;

  /**
   * @param {HTMLElement} parent
   * @param {Listener} listener
   */
  constructor(parent, listener) {
    this.#listener = listener;
    this.#view = new EditorView({ parent });
    // The page has its own uses for letters, Undo, and whatever is pasted or dropped.
    for (const type of ["keydown", "beforeinput", "paste", "drop"])
      parent.addEventListener(type, (event) => event.stopPropagation());
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  focus() {
    this.#view.focus();
  }

  /** @param {Code} code Its undo history begins here. */
  show({ language, text }) {
    const { edit, run, members } = this.#listener;
    const extensions = [
      LANGUAGES[language],
      lineNumbers(),
      lintGutter(),
      history(),
      indentOnInput(),
      bracketMatching(),
      syntaxHighlighting(classHighlighter),
      autocompletion({ override: [(place) => completions(place, members(language))], icons: false }),
      keymap.of([
        ...["Mod-Enter", "Ctrl-Enter"].map((key) => ({ key, run: () => (run(), true) })),
        ...defaultKeymap,
        ...historyKeymap,
        indentWithTab,
      ]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Code", "aria-describedby": "code-keys", tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, changes, startState }) => {
        if (!docChanged) return;
        let removed = 0;
        changes.iterChangedRanges((from, to) => (removed += to - from));
        edit(removed > 1 && 2 * removed > startState.doc.length);
      }),
    ];
    this.#view.setState(EditorState.create({ doc: text, extensions }));
  }

  /** @param {{ line: number, message: string, severity: "error" | "warning" }[]} marks They replace the earlier ones. */
  mark(marks) {
    const { state } = this.#view;
    const diagnostics = marks.map(({ line, ...rest }) => {
      const { to, text } = state.doc.line(Math.max(1, Math.min(line, state.doc.lines)));
      return { ...rest, from: to - text.trimStart().length, to };
    });
    this.#view.dispatch(setDiagnostics(state, diagnostics));
    if (diagnostics.length > 0) this.#view.dispatch({ effects: EditorView.scrollIntoView(diagnostics[0].from) });
  }
}

/**
 * @param {CompletionContext} place
 * @param {ReturnType<Listener["members"]>} members
 */
function completions(place, members) {
  const typed = place.matchBefore(/\bcontext\.\w*/);
  const options = members.map(({ form, help }) => {
    const [, label, detail] = form.match(/(\w+)(.*)/) ?? [];
    return { label, detail, info: help, apply: detail === "()" ? form : label };
  });
  return typed && { from: typed.from + "context.".length, options, validFor: /^\w*$/ };
}
