import { type Action, actionOf, type Held, heldBy, type Key, REPEATING } from "./keys.ts";

/** Two numbers: right, and down. */
export type Pair = readonly [x: number, y: number];

/** What the user asks for during one frame. */
export interface Intent {
  /** Whether something is held, or was tapped since the last frame. */
  holds(held: Held): boolean;
  /** The actions, in order. */
  readonly actions: readonly Action[];
  /** How far the mouse has turned the view. */
  readonly look: Pair;
  /** Notches of the wheel, away from the user. */
  readonly notches: number;
  /** Where tools aim, as shares of the view's width and height. */
  readonly aim: Pair;
}

const MIDDLE: Pair = [0.5, 0.5];
const LEFT_BUTTON = 0, RIGHT_BUTTON = 2;
/** A press that moves further than this is a drag, and not a click. */
const CLICK_SLACK = 4;

/** Turns the events of a page or a window into each frame's {@linkcode Intent}. */
export class Controls {
  /** Whether the pointer is captured. Whoever captures it sets this. */
  captured = false;
  /** Whether tools aim at a free pointer. Otherwise they aim at the middle, and a click asks to capture it. */
  aimsAtPointer = false;
  readonly #capture: () => void;
  /** What is held, by the key or button that holds it. */
  readonly #down = new Map<string, Held>();
  #tapped = new Set<Held>();
  #actions: Action[] = [];
  #look: Pair = [0, 0];
  #notches = 0;
  #pointer = MIDDLE;
  /** How far the free pointer has moved since its button went down. */
  #dragged: number | undefined;

  /** `capture` is called when a click asks for the pointer. */
  constructor(capture: () => void) {
    this.#capture = capture;
  }

  /** Takes a key, and returns whether it means anything here. */
  key(key: Key & { readonly down: boolean; readonly repeat: boolean }): boolean {
    if (!key.down) return this.#down.delete(key.code);
    const held = key.control ? undefined : heldBy(key.code), action = held ? undefined : actionOf(key);
    // A key that was pressed for Ctrl S must not start a walk if Ctrl is let go first.
    if (held && !key.repeat) this.#hold(key.code, held);
    if (action && (!key.repeat || REPEATING.includes(action))) this.perform(action);
    return (held ?? action) !== undefined;
  }

  /** Takes a mouse button. */
  button(button: number, down: boolean): void {
    if (button === RIGHT_BUTTON && down) this.perform("pickMaterial");
    if (button !== LEFT_BUTTON) return;
    if (down) return this.captured ? this.#hold("button", "use") : void (this.#dragged = 0);
    const clicked = (this.#dragged ?? Infinity) <= CLICK_SLACK;
    this.#down.delete("button");
    this.#dragged = undefined;
    if (clicked && this.aimsAtPointer) this.#tapped.add("use");
    else if (clicked) this.#capture();
  }

  /** Takes a movement of the pointer, to a place that is given as shares of the view. */
  move(at: Pair, [x, y]: Pair): void {
    if (!this.captured) this.#pointer = at;
    if (this.#dragged !== undefined) this.#dragged += Math.abs(x) + Math.abs(y);
    if (this.captured || (this.#dragged ?? 0) > CLICK_SLACK) this.#look = [this.#look[0] + x, this.#look[1] + y];
  }

  /** Takes a turn of the wheel. */
  scroll(notches: number): void {
    this.#notches += notches;
  }

  /** Asks for an action, as its key would. */
  perform(action: Action): void {
    this.#actions.push(action);
  }

  /** Lets go of everything: keys that go up while the focus is elsewhere are never reported. */
  releaseAll(): void {
    this.#down.clear();
    this.#dragged = undefined;
  }

  /** What has been asked for since the last call. */
  take(): Intent {
    const held = new Set([...this.#tapped, ...this.#down.values()]);
    const aim = this.aimsAtPointer && !this.captured ? this.#pointer : MIDDLE;
    const intent = { actions: this.#actions, look: this.#look, notches: this.#notches, aim };
    [this.#tapped, this.#actions, this.#look, this.#notches] = [new Set(), [], [0, 0], 0];
    return { ...intent, holds: (each) => held.has(each) };
  }

  #hold(by: string, held: Held): void {
    this.#down.set(by, held);
    this.#tapped.add(held);
  }
}

/** 1, -1 or 0, for two things that pull opposite ways. */
export function axis(intent: Intent, positive: Held, negative: Held): number {
  return Number(intent.holds(positive)) - Number(intent.holds(negative));
}
