/** A key went down or up. */
export interface KeyEvent {
  /** Names the event. */
  readonly type: "key";
  /** Its place on the keyboard, as a browser's `KeyboardEvent.code` names it: `KeyW`, `Space`, `ArrowUp`. */
  readonly code: string;
  /** The character that it bears in the user's layout, in lower case; empty if none. */
  readonly character: string;
  /** Whether it is now down. */
  readonly down: boolean;
  /** Whether it was down already, and is repeating. */
  readonly repeat: boolean;
  /** Whether Shift is held. */
  readonly shift: boolean;
  /** Whether Ctrl or Command is held. */
  readonly control: boolean;
}

/** A mouse button went down or up. */
export interface ButtonEvent {
  /** Names the event. */
  readonly type: "button";
  /** As in a browser: 0 is left, 1 middle and 2 right. */
  readonly button: number;
  /** Whether it is now down. */
  readonly down: boolean;
}

/** The pointer moved. */
export interface MoveEvent {
  /** Names the event. */
  readonly type: "move";
  /** Where it is, as shares of the width and height from the top left. It means nothing while it is captured. */
  readonly at: readonly [x: number, y: number];
  /** How far it moved, in the system's units for the mouse. */
  readonly by: readonly [x: number, y: number];
}

/** The wheel turned. */
export interface ScrollEvent {
  /** Names the event. */
  readonly type: "scroll";
  /** Notches away from the user. */
  readonly notches: number;
}

/** What the user did in a window. After `blur`, keys that were down may never be reported as up. */
export type WindowEvent = KeyEvent | ButtonEvent | MoveEvent | ScrollEvent | { readonly type: "blur" };
