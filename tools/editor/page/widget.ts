// What the form's controls have in common.
import type { FileKind, KeyPath, TomlValue } from "@coppice/assets";
import type { NameKind } from "../project/references.ts";
import type { Gesture } from "./text_pane.ts";

/** A control's way to its value. */
export interface Binding {
  readonly path: KeyPath;
  /** The kind of file that it is in, which decides its units. */
  readonly kind: FileKind;
  readonly description?: string;
  /** What a screen reader calls it. */
  readonly label: string;
  /** Writes the value, or with `at` one inside it. */
  set(value: TomlValue, options?: { at?: KeyPath; gesture?: Gesture }): void;
  /** The characters that the value is written with. */
  spelling(): string;
  names(kind: NameKind): readonly string[];
}

/** A control. */
export interface Widget {
  readonly element: HTMLElement;
  /** Shows the value as the text now has it. */
  show(value: unknown): void;
}

/** Shows a value in a box, unless the user is in the middle of typing there. */
export function showIn(input: HTMLInputElement | HTMLTextAreaElement, value: string): void {
  if (!input.dataset.typing && input.value !== value) input.value = value;
}

/** Calls `onType` as the user types in a box, with a gesture that lasts until they leave it or press Enter. */
export function whileTyping(input: HTMLInputElement | HTMLTextAreaElement, onType: (gesture: Gesture) => void): void {
  let gesture = {};
  input.addEventListener("input", () => {
    input.dataset.typing = "true";
    onType(gesture);
  });
  for (const name of ["change", "blur", "undone"]) {
    input.addEventListener(name, () => {
      delete input.dataset.typing;
      gesture = {};
    });
  }
}
