// The form: a control for each key of the thing being edited. It changes nothing but the text.
import { type KeyPath, Spelling, TomlDocument, type TomlValue } from "@coppice/assets";
import { type Child, fill, h } from "../../dom.ts";
import { firstValue } from "../form/first_value.ts";
import { type Field, type FormSubject, type Group, type Layout, layOut, type List } from "../form/layout.ts";
import { type NameKind, referencesIn } from "../project/references.ts";
import { asName, isSamePath, itemsOf, valueAt } from "../text/key_path.ts";
import { childSchema, isTableSchema, schemaAt } from "../text/schema.ts";
import { copyTable, edited } from "../text/sections.ts";
import { icon, iconButton } from "./icons.ts";
import type { Gesture } from "./text_pane.ts";
import type { Binding, Widget } from "./widget.ts";
import { widgetFor } from "./widgets.ts";

/** What the form tells, and asks. */
export interface FormEvents {
  onEdit(edit: (text: string) => string, gesture: Gesture): void;
  /** The user has unfolded or folded an item. */
  onFocus(path: KeyPath): void;
  names(kind: NameKind): readonly string[];
}

/** What the form shows. */
export interface FormState extends FormSubject {
  /** Differs for each thing. */
  readonly identity: string;
  /** The text that `table` was read from. */
  readonly text: string;
  /** Why it cannot be used, if it cannot. */
  readonly locked?: "starter" | "syntax";
}

const CONTROLS = "input, select, textarea, button, summary";

/** The form. It is built again only when its layout changes, and the keyboard then stays where it was. */
export class FormPane {
  readonly #body = h("div", { class: "fields" });
  readonly #note = h("p", { class: "note" }, "The form waits until the text is valid TOML.");
  readonly element: HTMLElement = h(
    "aside",
    { class: "form", "aria-label": "Form", tabindex: -1 },
    this.#note,
    this.#body,
  );
  readonly #events: FormEvents;
  #state: FormState | undefined;
  #widgets: [KeyPath, Widget][] = [];
  #counts: HTMLElement[] = [];
  #byPart: readonly string[] = [];
  #built = "";
  /** The key or item that has just been added, to which the keyboard goes. */
  #added: KeyPath | undefined;

  /** Starts empty. */
  constructor(events: FormEvents) {
    this.#events = events;
  }

  /** Shows a new state. */
  update(state: FormState): void {
    const before = this.#state;
    const layout = layOut(state);
    const built = JSON.stringify([state.identity, state.locked === "starter", layout]);
    this.#state = state;
    this.#note.hidden = state.locked !== "syntax";
    this.#body.inert = state.locked === "syntax";
    if (built !== this.#built) this.#build(layout, before?.identity === state.identity);
    this.#built = built;
    for (const [path, widget] of this.#widgets) widget.show(valueAt(state.table, path));
  }

  /** Shows a count beside each of a model's parts. */
  showCounts(byPart: readonly string[]): void {
    this.#byPart = byPart;
    this.#counts.forEach((element, i) => element.textContent = byPart[i] ?? "");
  }

  /** Takes the keyboard: in the unfolded item, if there is one. */
  focus(): void {
    const first = this.#body.querySelector<HTMLElement>(".item.open button") ??
      this.#body.querySelector(":is(input, select, button):enabled");
    (first ?? this.element).focus();
  }

  #build(layout: Group, isSame: boolean): void {
    const active = document.activeElement as HTMLElement, holder = active?.closest<HTMLElement>("[data-path]");
    const hadFocus = this.#body.contains(active), typed = active instanceof HTMLInputElement ? active : undefined;
    const index = [...holder?.querySelectorAll(CONTROLS) ?? []].indexOf(active);
    const path: KeyPath = JSON.parse(holder?.dataset.path ?? "[]");
    const caret = typed?.selectionStart ?? null;
    this.#widgets = [];
    this.#counts = [];
    if (!isSame) this.#byPart = [];
    fill(this.#body, ...this.#contents(layout));
    for (const [at, widget] of this.#widgets) widget.show(valueAt(this.#state!.table, at));
    this.showCounts(this.#byPart);
    if (!isSame) this.element.scrollTop = 0;
    if (hadFocus) {
      const control = this.#added ? this.#control(this.#added, 0) : this.#control(path, index, active.ariaLabel);
      control.focus();
      if (caret !== null && !this.#added && control instanceof HTMLInputElement && control.type === "text") {
        control.setSelectionRange(caret, caret);
      }
    } else this.#body.querySelector(".item.open")?.scrollIntoView({ block: "nearest" });
    this.#added = undefined;
  }

  /** A control of the key at a path; or, if that has gone, the first of what held it. */
  #control(path: KeyPath, index: number, label?: string | null): HTMLElement {
    const holder = [...this.#body.querySelectorAll<HTMLElement>("[data-path]")].find(({ dataset }) =>
      dataset.path === JSON.stringify(path)
    );
    if (!holder) return path.length > 0 ? this.#control(path.slice(0, -1), 0) : this.element;
    const controls = [...holder.querySelectorAll<HTMLElement>(CONTROLS)];
    // The switch between a number and a range changes how many boxes come before it.
    return controls.find(({ ariaLabel }) => label && ariaLabel === label) ??
      controls[Math.min(index, controls.length - 1)] ?? this.element;
  }

  #edit(edit: (document: TomlDocument) => void, gesture: Gesture = {}): void {
    this.#events.onEdit((text) => edited(text, edit), gesture);
  }

  /** Starter content can be unfolded and read, but not changed. */
  #editing(...children: Child[]): Child[] {
    return this.#state!.locked === "starter" ? [] : children;
  }

  #node(layout: Layout): HTMLElement {
    if (layout.is === "field") return this.#field(layout);
    const heading = h("h3", { title: layout.description }, h("span", {}, layout.label), this.#remover(layout));
    const contents = layout.is === "group" ? this.#contents(layout) : this.#items(layout);
    return h("section", { class: layout.is, "data-path": JSON.stringify(layout.path) }, heading, ...contents);
  }

  #contents(group: Group): Child[] {
    return [...group.children?.map((child) => this.#node(child)) ?? [], ...this.#editing(this.#keyAdder(group))];
  }

  #remover({ path, label, removable }: Layout): Child {
    const remove = () => this.#edit((document) => document.remove(path));
    return removable && this.#editing(iconButton("cross", `Remove ${label}`, remove, { class: "icon remove" }))[0];
  }

  #field(field: Field): HTMLElement {
    const { path, label, description, control } = field;
    const binding: Binding = {
      path,
      label,
      description,
      kind: this.#state!.kind,
      set: (value, { at = [], gesture } = {}) =>
        this.#edit((document) => document.set([...path, ...at], value), gesture),
      spelling: () => this.#state!.locked === "syntax" ? "" : new TomlDocument(this.#state!.text).spelling(path) ?? "",
      names: (kind) => this.#names(kind, path),
    };
    const widget = widgetFor(control, binding);
    widget.element.inert = this.#state!.locked === "starter";
    this.#widgets.push([path, widget]);
    const name = h("span", { class: "key", title: description ?? label }, label.replaceAll("_", " "));
    return h("div", { class: "field", "data-path": JSON.stringify(path) }, name, widget.element, this.#remover(field));
  }

  #items({ path, label, items, kinds }: List): Child[] {
    const add = (word?: string) => {
      const at = [...path, items.length];
      this.#added = at;
      this.#edit((document) => document.append(path, this.#firstValue(at, word)));
      this.#events.onFocus(at);
    };
    const adder = kinds.length > 0
      ? menu(`Add ${label}`, ...kinds.map((word) => h("button", { class: "chip", onclick: () => add(word) }, word)))
      : h("button", { class: "add", onclick: () => add() }, icon("plus"), `Add ${label}`);
    return [...items.map((item) => this.#item(item)), ...this.#editing(adder)];
  }

  #item(item: Group): HTMLElement {
    const { path, label, note, children } = item, open = children !== undefined, count = h("small", { class: "count" });
    if (isSamePath(path.slice(0, -1), ["part"])) this.#counts.push(count);
    const onclick = () => this.#events.onFocus(open ? path.slice(0, -1) : path);
    const fold = h(
      "button",
      { "aria-expanded": String(open), onclick },
      icon("right"),
      h("b", {}, label),
      h("small", {}, note),
      count,
    );
    const copier = iconButton("copy", `Duplicate ${label}`, () => this.#duplicate(path), { class: "icon remove" });
    const head = h("header", {}, fold, ...open ? [...this.#editing(copier), this.#remover(item)] : []);
    return h(
      "section",
      { class: open ? "item open" : "item", "data-path": JSON.stringify(path) },
      head,
      ...open ? this.#contents(item) : [],
    );
  }

  #duplicate(path: KeyPath): void {
    const to = [...path.slice(0, -1), Number(path.at(-1)) + 1];
    const id = asName(valueAt(this.#state!.table, [...path, "id"]));
    this.#added = to;
    this.#events.onEdit((text) => {
      const copied = copyTable(text, path, text, to);
      return id ? edited(copied, (document) => document.set([...to, "id"], `${id}_copy`)) : copied;
    }, {});
    this.#events.onFocus(to);
  }

  #keyAdder({ path, label, children, addable, open }: Group): Child {
    const add = (key: string, value: TomlValue = this.#firstValue([...path, key])) => {
      this.#added = [...path, key];
      this.#edit((document) => document.set([...path, key], value));
    };
    const { properties, additionalProperties = {} } = this.#schema(path);
    const chips = addable.map((key) =>
      h("button", { class: "chip", title: properties![key]!.description, onclick: () => add(key) }, key)
    );
    const isTaken = (key: string) => valueAt(this.#state!.table, [...path, key]) !== undefined;
    const own = open &&
      ownKeyForm(additionalProperties.type === undefined && !isTableSchema(additionalProperties), isTaken, add);
    // After a table inside it, a bare "Add key" would seem to be that one's.
    const title = label && children?.at(-1)?.is !== "field" ? `Add to ${label}` : "Add key";
    return (chips.length > 0 || open) && menu(title, ...chips, own);
  }

  #schema(path: KeyPath): ReturnType<typeof schemaAt> {
    const { kind, table } = this.#state!;
    return schemaAt(kind, path, (at) => valueAt(table, at));
  }

  #firstValue(path: KeyPath, word?: string): TomlValue {
    const schema = childSchema(this.#schema(path.slice(0, -1)), path.at(-1)!);
    if (typeof path.at(-1) === "number" && !isTableSchema(schema)) return {};
    const { kind, table } = this.#state!;
    // What the file last used is a better guess than the first name in the project.
    const lastUsed = (of: NameKind) =>
      referencesIn(kind, table).findLast((each) => each.kind === of && of !== "part")?.name;
    return firstValue(schema, path, { kind, name: (of, at) => lastUsed(of) ?? this.#names(of, at)[0] }, word);
  }

  /** The file's own names come first. A parent is a limb, and a tip or a child is a template. */
  #names(kind: NameKind, path: KeyPath): string[] {
    const { table } = this.#state!;
    if (kind !== "part") {
      const own = kind === "voxel" ? Object.keys(valueAt(table, ["voxels"]) ?? {}) : [];
      return [...new Set([...own, ...this.#events.names(kind)])];
    }
    const suits = (part: unknown) =>
      path.at(-1) === "parent"
        ? /capsule|branches/i.test(`${valueAt(part, ["type"])}`)
        : valueAt(part, ["template"]) === true;
    return itemsOf(valueAt(table, ["part"])).filter((part, i) => i !== path[1] && suits(part))
      .flatMap((part) => asName(valueAt(part, ["id"])) ?? []);
  }
}

function menu(label: string, ...choices: Child[]): HTMLElement {
  return h(
    "details",
    {},
    h("summary", { class: "add" }, icon("plus"), label),
    h("div", { class: "chips" }, ...choices),
  );
}

/** Adds a key of the author's choosing. A value that is not TOML is taken as text. */
function ownKeyForm(
  asksValue: boolean,
  isTaken: (key: string) => boolean,
  add: (key: string, value?: TomlValue) => void,
): HTMLElement {
  const key = h("input", { placeholder: "your own key", "aria-label": "New key", required: true, spellcheck: "false" });
  const value = h("input", { placeholder: "value", "aria-label": "New value", spellcheck: "false" });
  key.addEventListener("input", () => key.setCustomValidity(isTaken(key.value) ? "It has that key already." : ""));
  const onsubmit = (event: Event) => {
    event.preventDefault();
    add(key.value, asksValue ? asToml(value.value.trim()) : undefined);
  };
  return h("form", { class: "own", onsubmit }, key, asksValue && value, h("button", {}, "Add"));
}

function asToml(text: string): TomlValue {
  try {
    return new Spelling(text);
  } catch {
    return text;
  }
}
