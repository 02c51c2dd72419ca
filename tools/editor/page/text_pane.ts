// The text of the open file. Each file keeps its own undo history, which the form's edits go through too.
import { autocompletion, closeBrackets, closeBracketsKeymap, type CompletionSource } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory, redo, undo } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { Annotation, type ChangeSpec, EditorState, type Text, Transaction } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import type { Fault } from "@coppice/assets";
import { h } from "../../dom.ts";
import { isStarterPath } from "../project/store.ts";
import type { Suggestions } from "../text/complete.ts";
import { sharedEnds } from "../text/line_ends.ts";
import { tomlLook } from "./text_theme.ts";

/** What the text pane tells, and asks. */
export interface TextEvents {
  onEdit(path: string, text: string): void;
  /** The user has moved the cursor, or typed. */
  onCursor(): void;
  suggest(text: string, offset: number): Suggestions | undefined;
}

/** Edits that share one of these, such as those of one drag of a slider, are undone as one. */
export type Gesture = object;

/** Marks a change or a move of the cursor that did not come from the text. It says whether it joins the last one. */
const fromOutside = Annotation.define<{ joins: boolean }>();

/** Wraps CodeMirror. */
export class TextPane {
  readonly element: HTMLElement = h("div", { class: "text" });
  readonly #view = new EditorView({ parent: this.element });
  readonly #events: TextEvents;
  readonly #states = new Map<string, EditorState>();
  #path: string | undefined;
  #gesture: { is?: Gesture; time: number; before: string } = { time: 0, before: "" };

  /** Starts with no file. */
  constructor(events: TextEvents) {
    this.#events = events;
    // A fault that appears below takes room, and must not hide the line that is being typed.
    new ResizeObserver(() => {
      if (this.#view.hasFocus) this.#view.dispatch({ effects: EditorView.scrollIntoView(this.cursor) });
    }).observe(this.element);
  }

  /** The text as it stands. */
  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** The cursor's offset. */
  get cursor(): number {
    return this.#view.state.selection.main.head;
  }

  /** Shows a file. If its text has changed elsewhere, that change can be undone like any other. */
  show(path: string, text: string): void {
    if (path !== this.#path) {
      if (this.#path !== undefined) this.#states.set(this.#path, this.#view.state);
      this.#path = path;
      this.#gesture.is = undefined;
      this.#view.setState(this.#states.get(path) ?? this.#newState(path, text));
    }
    this.replace(text);
  }

  /** Edits the text. Each edit of a gesture starts again from the text before it, so its way leaves no trace. */
  edit(edit: (text: string) => string, gesture: Gesture): void {
    this.replace(edit(gesture === this.#gesture.is ? this.#gesture.before : this.text), gesture);
  }

  /** Replaces the text, touching only what differs. */
  replace(text: string, gesture?: Gesture): void {
    const old = this.text;
    if (text === old) return;
    const { head, tail } = sharedEnds(old, text), joins = gesture !== undefined && gesture === this.#gesture.is;
    if (!joins) this.#gesture = { is: gesture, time: Date.now(), before: old };
    this.#view.dispatch({
      changes: { from: head, to: old.length - tail, insert: text.slice(head, text.length - tail) },
      // The history parts changes by time, and a drag may pause for as long as it likes.
      annotations: [
        fromOutside.of({ joins }),
        Transaction.time.of(this.#gesture.time),
        ...joins ? [] : [isolateHistory.of("before")],
      ],
      effects: gesture ? EditorView.scrollIntoView(head, { yMargin: 40 }) : [],
    });
  }

  /** Puts the cursor at an offset, and scrolls that to the top. */
  reveal(offset: number): void {
    const anchor = Math.min(offset, this.#view.state.doc.length);
    const effects = EditorView.scrollIntoView(anchor, { y: "start", yMargin: 28 });
    this.#view.dispatch({ selection: { anchor }, effects, annotations: fromOutside.of({ joins: false }) });
  }

  /** Goes to a fault, as if the user had clicked there. */
  goTo(fault: Fault): void {
    this.#view.dispatch({ selection: { anchor: rangeOf(fault, this.#view.state.doc).from }, scrollIntoView: true });
    this.focus();
  }

  /** Marks faults in the text. One that has a suggestion offers to write it. */
  mark(faults: readonly Fault[]): void {
    const { state } = this.#view;
    const diagnostics = faults.map((fault): Diagnostic => {
      const { severity, message, suggestion } = fault;
      const apply = (view: EditorView, from: number, to: number) =>
        view.dispatch({ changes: mended(view.state.doc, from, to, suggestion!) });
      const actions = suggestion && !state.readOnly ? [{ name: `Use ${suggestion}`, apply }] : [];
      return { ...rangeOf(fault, state.doc), severity, message, actions };
    });
    this.#view.dispatch(setDiagnostics(state, diagnostics));
  }

  /** Undoes or redoes one step, whether the text or the form made it. */
  step(direction: "undo" | "redo"): void {
    this.#gesture.is = undefined;
    (direction === "undo" ? undo : redo)(this.#view);
  }

  /** Takes the keyboard. */
  focus(): void {
    this.#view.focus();
  }

  #newState(path: string, doc: string): EditorState {
    const complete: CompletionSource = ({ state, pos, explicit }) => {
      const found = this.#events.suggest(state.doc.toString(), pos);
      const isStarted = found && (found.from < pos || /["'[.]/.test(state.sliceDoc(pos - 1, pos)));
      return found && (explicit || isStarted) ? found : null;
    };
    const extensions = [
      history({
        joinToEvent: (change, isAdjacent) => change.annotation(fromOutside)?.joins ?? (isAdjacent && !this.#gesture.is),
      }),
      [lineNumbers(), lintGutter(), highlightActiveLine(), highlightActiveLineGutter(), drawSelection(), tomlLook],
      [
        bracketMatching(),
        closeBrackets(),
        highlightSelectionMatches(),
        autocompletion({ override: [complete], icons: false }),
      ],
      keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...searchKeymap, ...historyKeymap, ...lintKeymap]),
      EditorState.readOnly.of(isStarterPath(path)),
      EditorView.contentAttributes.of({ "aria-label": `Text of ${path}` }),
      EditorView.updateListener.of(({ docChanged, selectionSet, transactions, state }) => {
        const isOwn = transactions.some((each) => !each.annotation(fromOutside));
        if (docChanged && isOwn) this.#gesture.is = undefined;
        if (docChanged) this.#events.onEdit(path, state.doc.toString());
        if ((docChanged || selectionSet) && isOwn) this.#events.onCursor();
      }),
    ];
    return EditorState.create({ doc, extensions });
  }
}

/** A fault has a start alone, counted in characters. It is marked to the end of the word or string there. */
function rangeOf({ line, column }: Fault, doc: Text): { from: number; to: number } {
  const { from: start, text } = doc.line(Math.min(line, doc.lines));
  const before = [...text].slice(0, column - 1).join("").length;
  const token = /^("[^"]*"|'[^']*'|\[.*\]|[^\s,=\]}]+|.?)/u.exec(text.slice(before))![0];
  return { from: start + before, to: start + before + token.length };
}

function mended(doc: Text, from: number, to: number, suggestion: string): ChangeSpec {
  const old = doc.sliceString(from, to);
  return {
    from,
    to,
    insert: /^["']/.test(old) ? JSON.stringify(suggestion) : old.replace(/[^[\].]+(?=\]*$)/, () => suggestion),
  };
}
