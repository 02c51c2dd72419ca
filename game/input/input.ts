import { actionsBySource, type Bindings, type Key, MOUSE_BUTTONS, sourcesOf, WAYS } from "./bindings.ts";
import { type PadState, readPads } from "./gamepads.ts";
import { type Intent, intentOf, type Look, MIDDLE, type Pair } from "./intent.ts";
import { Looking } from "./looking.ts";

/** What the player last used. */
export type InputDevice = "keys" | "touch" | "gamepad";

/** Options of an {@linkcode Input}. */
export interface InputOptions<Action extends string> {
  /** The actions that are pressed again and again while their key is held, as letters are in a text. */
  readonly repeating?: readonly Action[];
}

/** A press that moves further than this many pixels is a drag, and not a click. */
const CLICK_SLACK = 4;
/** A stick presses an action as it leans past this. */
const PRESSING_LEAN = 0.5;

/**
 * Turns keys, the mouse, touches and gamepads into named actions. It listens to nothing by itself: `listen` of
 * `@coppice/game/canvas` or `poll` of `@coppice/game/window` feeds it, and so can a test.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { Input, MOVEMENT } from "@coppice/game";
 *
 * const input = new Input({ ...MOVEMENT, chop: ["MouseLeft", "KeyF", "PadRT"] });
 * input.key({ code: "KeyF", down: true });
 * assert.ok(input.take().pressed("chop"));
 * const later = input.take();
 * assert.ok(later.holds("chop") && !later.pressed("chop"));
 * ```
 */
export class Input<Action extends string = string> {
  /** Whether the pointer is captured. Whoever captures it sets this. */
  captured = false;
  /** Whether the player aims with a free pointer. Otherwise the aim is the middle, and a click captures the pointer. */
  aimsAtPointer = false;
  /** What the player last used, so that a game can show the help that suits it. */
  device: InputDevice = "keys";
  /** Multiplies every turn of the view. A negative y inverts it. */
  sensitivity: Pair = [1, 1];
  /** Is called when a click asks for the pointer. Whoever feeds the input sets this. */
  requestCapture: () => void = () => {};
  #actions: ReadonlyMap<string, readonly Action[]>;
  readonly #repeating: readonly Action[];
  readonly #looking = new Looking();
  /** What is held and how hard, by the key, button or stick that holds it. */
  readonly #down = new Map<string, readonly [actions: readonly Action[], strength: number]>();
  #padButtons: readonly string[] = [];
  #tapped = new Set<Action>();
  #presses: Action[] = [];
  #pointer = MIDDLE;
  /** How far the free pointer has moved since its button went down. */
  #dragged: number | undefined;

  /** Throws a `RangeError` for a key or a button that does not exist. */
  constructor(bindings: Bindings<Action>, { repeating = [] }: InputOptions<NoInfer<Action>> = {}) {
    this.#actions = actionsBySource(bindings);
    this.#repeating = repeating;
  }

  /** Changes every binding, as a menu of controls would, and lets go of what is held. */
  rebind(bindings: Bindings<Action>): void {
    this.#actions = actionsBySource(bindings);
    this.releaseAll();
  }

  /** The actions that have been asked for since the last call. Call it once in each step. */
  take(): Intent<Action> {
    const held = new Map([...this.#tapped].map((action) => [action, 1])), presses = this.#presses;
    for (const [actions, strength] of this.#down.values()) {
      for (const action of actions) held.set(action, Math.max(held.get(action) ?? 0, strength));
    }
    [this.#tapped, this.#presses] = [new Set(), []];
    const aim = this.aimsAtPointer && !this.captured ? this.#pointer : MIDDLE;
    return intentOf(Object.fromEntries(held) as Record<Action, number>, presses, aim);
  }

  /**
   * How the view has been turned and zoomed in the last `seconds`. Call it once in each frame. The mouse, the wheel and
   * fingers always count. So do the arrow keys, the right stick, `PadUp` and `PadDown`, unless they are bound to actions.
   */
  takeLook(seconds: number): Look {
    const { turn: [x, y], zoom } = this.#looking.take(seconds);
    return { turn: [x * this.sensitivity[0], y * this.sensitivity[1]], zoom };
  }

  /** Takes a key, and returns whether it means anything here. */
  key(key: Key): boolean {
    if (!key.down) return this.#looking.arrow(key.code, false) || this.#down.delete(key.code);
    // Ctrl S is not a step back, unless Ctrl is itself an action, such as crouching.
    const plain = key.control && (this.#actions.has("ControlLeft") || this.#actions.has("ControlRight"));
    const sources = [...sourcesOf(key), ...plain ? sourcesOf({ ...key, control: false }) : []];
    const actions = sources.map((source) => this.#actions.get(source)).find(Boolean);
    if (!actions) return !key.control && this.#looking.arrow(key.code, true);
    // A key that was pressed for Ctrl S must not start a walk if Ctrl is let go first.
    if (key.repeat) this.#presses.push(...actions.filter((action) => this.#repeating.includes(action)));
    else this.#hold(key.code, actions);
    return true;
  }

  /** Takes a mouse button, numbered as in a browser. While the pointer is free, the left one drags the view or clicks. */
  button(button: number, down: boolean): void {
    const source = MOUSE_BUTTONS[button] ?? "", actions = this.#actions.get(source) ?? [];
    if (down) return button > 0 || this.captured ? this.#hold(source, actions) : void (this.#dragged = 0);
    this.#down.delete(source);
    if (button > 0) return;
    const clicked = (this.#dragged ?? Infinity) <= CLICK_SLACK;
    this.#dragged = undefined;
    if (clicked && this.aimsAtPointer) actions.forEach((action) => this.perform(action));
    else if (clicked) this.requestCapture();
  }

  /** Takes a movement of the pointer: to a place that is given as shares of the view, and by some pixels. */
  move(at: Pair, pixels: Pair): void {
    if (!this.captured) this.#pointer = at;
    if (this.#dragged !== undefined) this.#dragged += Math.abs(pixels[0]) + Math.abs(pixels[1]);
    if (this.captured || (this.#dragged ?? 0) > CLICK_SLACK) this.turn(pixels);
  }

  /** Turns the view, as far as the mouse would in moving so many pixels. */
  turn(pixels: Pair): void {
    this.#looking.drag(pixels);
  }

  /** Takes a turn of the wheel, in notches away from the player. */
  scroll(notches: number): void {
    this.#looking.scroll(notches);
  }

  /** Takes the gamepads that are connected, which all act as one. They send no events, so call it in each frame. */
  gamepads(connected: readonly PadState[]): void {
    const { down, left, right } = readPads(connected);
    for (const button of this.#padButtons) if (!down.includes(button)) this.#down.delete(button);
    for (const button of down.filter((button) => !this.#padButtons.includes(button))) {
      if (this.#actions.has(button)) this.#hold(button, this.#actions.get(button)!);
      else this.scroll(Number(button === "PadUp") - Number(button === "PadDown"));
    }
    this.#padButtons = down;
    this.lean("gamepad", "LeftStick", left);
    if (WAYS.some((way) => this.#actions.has(`RightStick${way}`))) this.lean("gamepad", "RightStick", right);
    else this.#looking.stick = right;
    if (down.length > 0 || Math.hypot(...left, ...right) > 0) [this.device, this.#pointer] = ["gamepad", MIDDLE];
  }

  /** Takes how far a stick leans, where 1 is as strong as a key. It stays there until the same `by` gives it again. */
  lean(by: string, stick: "LeftStick" | "RightStick", [x, y]: Pair): void {
    [x, -x, y, -y].forEach((lean, i) => {
      const source = stick + WAYS[i], actions = this.#actions.get(source) ?? [], holder = `${by} ${source}`;
      if (lean > PRESSING_LEAN && (this.#down.get(holder)?.[1] ?? 0) <= PRESSING_LEAN) this.#presses.push(...actions);
      this.#down.set(holder, [actions, Math.max(lean, 0)]);
    });
  }

  /** Holds an action until whatever is named `by` lets go. It is in the next intent even if that is sooner. */
  hold(by: string, action: Action): void {
    if (!this.#down.get(by)?.[0].includes(action)) this.#hold(by, [action]);
  }

  /** Lets go of what `by` holds. */
  release(by: string): void {
    this.#down.delete(by);
  }

  /** Asks for an action once, as a tap of its key would. */
  perform(action: Action): void {
    this.#tapped.add(action);
    this.#presses.push(action);
  }

  /** Lets go of everything. Keys that go up while the focus is elsewhere are never reported. */
  releaseAll(): void {
    this.#down.clear();
    this.#looking.release();
    this.#dragged = undefined;
  }

  #hold(by: string, actions: readonly Action[]): void {
    this.#down.set(by, [actions, 1]);
    for (const action of actions) this.perform(action);
  }
}
