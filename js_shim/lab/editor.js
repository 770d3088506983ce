// CodeMirror, in a shadow root: only there does it style itself in a way that the page's CSP allows.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

/** @type {import("@codemirror/state").StateEffectType<number>} */
const blame = StateEffect.define();
const blamedLine = StateField.define({
  create: () => Decoration.none,
  update(marks, { docChanged, effects }) {
    const start = effects.find((effect) => effect.is(blame))?.value;
    if (start === undefined) return docChanged ? Decoration.none : marks;
    return start < 0 ? Decoration.none : Decoration.set(Decoration.line({ class: "cm-blamed" }).range(start));
  },
  provide: (field) => EditorView.decorations.from(field),
});

// Left to itself, Chromium types over a selection with inline styles, which the CSP refuses aloud.
const typingOverSelection = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    document.dispatchEvent(new Event("selectionchange")); // The browser's own may not have come yet.
    if (inputType !== "insertText" || data === null || view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    return true;
  },
});

// The page takes a dropped file. CodeMirror would paste it into the script as well.
const leavingFiles = EditorView.domEventHandlers({ drop: ({ dataTransfer }) => Boolean(dataTransfer?.files.length) });

export class Editor {
  /**
   * @param {HTMLElement} place with a template for its shadow root, and the first code as its text
   * @param {() => void} onEdit
   */
  constructor(place, onEdit) {
    const root = place.attachShadow({ mode: "open" });
    root.append(/** @type {HTMLTemplateElement} */ (place.querySelector("template")).content);
    place.addEventListener("keydown", (event) => event.defaultPrevented && event.stopPropagation()); // Its own Undo.
    // Tab is left alone, so that it leaves the editor. So is Mod-Enter, for the page.
    const keys = [...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), ...historyKeymap];
    this.extensions = [
      [lineNumbers(), history(), indentOnInput(), bracketMatching(), indentUnit.of("    "), keymap.of(keys)],
      [pythonLanguage, syntaxHighlighting(classHighlighter), blamedLine, EditorView.darkTheme.of(true)],
      [typingOverSelection, leavingFiles],
      EditorView.lineWrapping, // Or a link could hide code far off to the right.
      EditorView.contentAttributes.of({ "aria-label": "Python code", tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && onEdit()),
    ];
    this.view = new EditorView({ root, parent: root });
    this.text = place.querySelector("pre")?.textContent ?? "";
  }

  get text() {
    return this.view.state.doc.toString();
  }

  /** Another document, which Undo does not lead out of. */
  set text(doc) {
    this.view.setState(EditorState.create({ doc, extensions: this.extensions }));
    this.view.scrollDOM.scrollTo(0, 0);
  }

  /** @param {number} line 0 marks none */
  mark(line) {
    const { doc } = this.view.state;
    const start = line > 0 ? doc.line(Math.min(line, doc.lines)).from : -1;
    this.view.dispatch({ effects: [blame.of(start), ...(start < 0 ? [] : [EditorView.scrollIntoView(start)])] });
  }
}
