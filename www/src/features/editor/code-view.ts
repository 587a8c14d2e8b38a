/** CodeMirror, configured for scripts. This module does not depend on battles. */

import { autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { localCompletionSource, typescriptLanguage } from "@codemirror/lang-javascript";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  syntaxHighlighting,
} from "@codemirror/language";
import { Annotation, RangeSet, type RangeValue, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  GutterMarker,
  gutterLineClass,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { ScriptKind } from "../../runtime/script/script-kind.ts";
import { createApiCompletionSource } from "./completion.ts";

/** `editor.css` defines the colors of these classes. */
const HIGHLIGHT_STYLE = HighlightStyle.define([
  { tag: tags.keyword, class: "keyword" },
  { tag: tags.comment, class: "comment" },
  { tag: [tags.string, tags.regexp], class: "string" },
  { tag: [tags.number, tags.bool, tags.null], class: "literal" },
  { tag: tags.typeName, class: "type" },
  {
    tag: [
      tags.function(tags.variableName),
      tags.function(tags.propertyName),
      tags.function(tags.definition(tags.variableName)),
    ],
    class: "api-name",
  },
]);

const externalChangeAnnotation = Annotation.define<boolean>();
const setErrorPositionEffect = StateEffect.define<number | null>();

/** A document position in the error line, which is mapped through edits. */
const errorPositionField = StateField.define<number | null>({
  create: () => null,
  update(position, { effects, changes }) {
    const effect = effects.find((candidate) => candidate.is(setErrorPositionEffect));
    return effect ? effect.value : position && changes.mapPos(position);
  },
});

const ERROR_LINE_DECORATION = Decoration.line({ class: "error-line" });
const ERROR_GUTTER_MARKER = new (class extends GutterMarker {
  override elementClass = "error-line";
})();

function createErrorRangeProvider<T extends RangeValue>(mark: T) {
  return (state: EditorView["state"]): RangeSet<T> => {
    const position = state.field(errorPositionField);
    return RangeSet.of(position === null ? [] : [mark.range(state.doc.lineAt(position).from)]);
  };
}

export interface CodeViewOptions {
  root: ShadowRoot;
  text: string;
  scriptKind: ScriptKind;
  label: string;
  /** Not called for `applyExternalChange`. */
  onEdit(): void;
  onBlur(): void;
}

export class CodeView {
  readonly #view: EditorView;

  constructor({ root, text, scriptKind, label, onEdit, onBlur }: CodeViewOptions) {
    const extensions = [
      lineNumbers(),
      highlightSpecialChars(),
      history(),
      indentOnInput(),
      bracketMatching(),
      closeBrackets(),
      typescriptLanguage,
      syntaxHighlighting(HIGHLIGHT_STYLE),
      autocompletion({
        override: [createApiCompletionSource(scriptKind), localCompletionSource],
        icons: false,
      }),
      // Tab is left unbound, so that it moves the focus as it does everywhere else.
      keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap]),
      errorPositionField,
      EditorView.decorations.compute(
        [errorPositionField, "doc"],
        createErrorRangeProvider(ERROR_LINE_DECORATION),
      ),
      gutterLineClass.compute(
        [errorPositionField, "doc"],
        createErrorRangeProvider(ERROR_GUTTER_MARKER),
      ),
      EditorView.lineWrapping,
      // A long status message reduces the space below the line that is being edited.
      EditorView.scrollMargins.of(() => ({ bottom: 32 })),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.domEventObservers({ blur: onBlur }),
      EditorView.updateListener.of(({ transactions }) => {
        if (
          transactions.some(
            (transaction) =>
              transaction.docChanged && !transaction.annotation(externalChangeAnnotation),
          )
        )
          onEdit();
      }),
    ];
    this.#view = new EditorView({ root, doc: text, extensions });
  }

  get element(): HTMLElement {
    return this.#view.dom;
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** Applies a change that was made outside the editor, such as by a slider. */
  applyExternalChange(text: string): void {
    this.#applyMinimalChange(text, externalChangeAnnotation.of(true));
  }

  /** Replaces the text as a user edit, in one step of the editor's undo history. */
  replaceText(text: string): void {
    this.#applyMinimalChange(text, isolateHistory.of("full"));
  }

  /** Highlights `line`, which is 1-based, or clears the highlight if it is `null`. */
  markErrorLine(line: number | null): void {
    const position = line === null ? null : this.#getLineStart(line);
    if (position !== this.#view.state.field(errorPositionField))
      this.#view.dispatch({ effects: setErrorPositionEffect.of(position) });
  }

  focus(line?: number): void {
    if (line)
      this.#view.dispatch({
        selection: { anchor: this.#getLineStart(line) },
        scrollIntoView: true,
      });
    this.#view.focus();
  }

  dispose(): void {
    this.#view.destroy();
  }

  #getLineStart(line: number): number {
    const { doc } = this.#view.state;
    return doc.line(Math.min(Math.max(line, 1), doc.lines)).from;
  }

  /** Replaces only the range that differs, which preserves the cursor and the scroll position. */
  #applyMinimalChange(inputText: string, annotations: Annotation<unknown>): void {
    const [oldText, newText] = [this.text, this.#view.state.toText(inputText).toString()];
    if (oldText === newText) return;
    const minLength = Math.min(oldText.length, newText.length);
    let [from, suffixLength] = [0, 0];
    while (from < minLength && oldText[from] === newText[from]) from++;
    while (
      from + suffixLength < minLength &&
      oldText.at(-1 - suffixLength) === newText.at(-1 - suffixLength)
    )
      suffixLength++;
    const changes = {
      from,
      to: oldText.length - suffixLength,
      insert: newText.slice(from, newText.length - suffixLength),
    };
    this.#view.dispatch({ changes, annotations });
  }
}
