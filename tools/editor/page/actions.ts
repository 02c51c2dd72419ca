// What the user can do to files and things, with the questions that go with it.
import type { FileKind } from "@coppice/assets";
import { h } from "../../dom.ts";
import { type Catalogue, type Entry, type ListKind, LISTS, NOUNS } from "../project/catalogue.ts";
import { copyIn, create, duplicate, freeName, remove, rename, usesOf } from "../project/operations.ts";
import { Conflict } from "../project/store.ts";
import { type Changes, isUnsaved, type SaveOptions, UTF8, type Workspace } from "../project/workspace.ts";
import { sharedEnds } from "../text/line_ends.ts";
import { ask, notify } from "./dialogs.ts";
import { icon } from "./icons.ts";

/** What actions need of the editor. */
export interface Host {
  readonly workspace: Workspace;
  /** The project and the chosen thing, as they are at this moment. */
  now(): { catalogue: Catalogue; entry: Entry };
  open(kind: FileKind, name: string): void;
  openFile(path: string): void;
}

/** The editor's commands. Those on things save every file that they touch, so that the project on disk stays whole. */
export class Actions {
  readonly #host: Host;

  /** Acts on what `host` has chosen. */
  constructor(host: Host) {
    this.#host = host;
  }

  /** Saves a file. On a conflict it is shown, with its banner. */
  async save(path: string, options?: SaveOptions): Promise<void> {
    try {
      await this.#host.workspace.save(path, options);
    } catch (error) {
      const { message } = error as Error;
      if (error instanceof Conflict) this.#host.openFile(path);
      if (!(error instanceof RangeError)) return notify(message);
      const onAgree = () => this.#host.workspace.save(path, { ...options, encoding: UTF8 });
      await ask({
        title: `Save ${path} as UTF-8?`,
        body: [h("p", {}, `${message}.`)],
        action: "Save as UTF-8",
        onAgree,
      });
    }
  }

  /** Saves every file that has unsaved text. */
  async saveAll(): Promise<void> {
    for (const file of [...this.#host.workspace.files.values()].filter(isUnsaved)) await this.save(file.path);
  }

  /** Shows the lines in which a file's text differs from the disk's. */
  compare(path: string): Promise<void> {
    const { text, disk } = this.#host.workspace.files.get(path)!;
    const sides = [disk?.plain ?? "", text].map((each) => each.split("\n"));
    const { head, tail } = sharedEnds(sides[0]!, sides[1]!);
    const columns = sides.map((lines, i) => {
      const others = new Set(sides[1 - i]);
      const shown = lines.slice(Math.max(0, head - 2), lines.length - Math.max(0, tail - 2));
      const marked = shown.map((line) => h(others.has(line) ? "span" : "mark", {}, `${line}\n`));
      return h("section", {}, h("h3", {}, i === 0 ? "On disk" : "Yours"), h("pre", { tabindex: 0 }, ...marked));
    });
    return ask({ title: path, body: [h("div", { class: "compare" }, ...columns)] });
  }

  /** Asks for a kind and a name, and makes a new thing. */
  create(): Promise<void> {
    const { entry } = this.#host.now();
    let kind: ListKind = entry.kind === "project" ? "models" : entry.kind;
    const kinds = LISTS.map((each) =>
      h(
        "label",
        {},
        h("input", { type: "radio", name: "kind", checked: each === kind, onchange: () => kind = each }),
        icon(each),
        NOUNS[each],
      )
    );
    const name = nameBox("");
    return ask({
      title: "New",
      body: [h("div", { class: "kinds", role: "radiogroup", "aria-label": "Kind" }, ...kinds), name, savesNote()],
      action: "Create",
      onAgree: () => this.#apply(create(this.#host.now().catalogue, kind, name.value.trim()), kind, name.value.trim()),
    });
  }

  /** Asks for a name, and copies the chosen thing. */
  duplicate(): Promise<void> {
    const { catalogue, entry } = this.#host.now();
    return this.#askName(
      "Duplicate",
      freeName(entry.name, (name) => !!catalogue.find(entry.kind, name)),
      duplicate,
      "",
    );
  }

  /** Asks for a name, and renames the chosen thing wherever it is used. */
  rename(): Promise<void> {
    return this.#askName("Rename", this.#host.now().entry.name, rename, this.#uses("The new name is also written in"));
  }

  /** Asks, and deletes the chosen thing. */
  remove(): Promise<void> {
    const { entry } = this.#host.now(), whole = entry.at.length === 0;
    const effect = whole
      ? `This deletes ${entry.path} from the disk, and cannot be undone.`
      : `This takes it out of ${entry.path}, and saves that file.`;
    return ask({
      title: `Delete ${entry.name}?`,
      body: [h("p", {}, effect), h("p", {}, this.#uses("It is used in"))],
      action: "Delete",
      dangerous: true,
      onAgree: () => this.#host.workspace.apply(remove(this.#unchanged(entry), entry)),
    });
  }

  /** Copies the chosen thing from the starter content into the project. */
  async copyIn(): Promise<void> {
    const { catalogue, entry } = this.#host.now();
    await Promise.try(() => this.#apply(copyIn(catalogue, entry), entry.kind, entry.name)).catch(({ message }) =>
      notify(message)
    );
  }

  #askName(action: string, suggestion: string, plan: typeof rename, note: string): Promise<void> {
    const { entry } = this.#host.now(), name = nameBox(suggestion);
    return ask({
      title: `${action} ${entry.name}`,
      body: [name, h("p", {}, note), savesNote()],
      action,
      onAgree: () =>
        this.#apply(plan(this.#unchanged(entry), entry, name.value.trim()), entry.kind, name.value.trim(), entry),
    });
  }

  /** An entry is a position in a file, so it means nothing once another program has changed that file. */
  #unchanged(entry: Entry): Catalogue {
    const { catalogue } = this.#host.now();
    if (!catalogue.entries.includes(entry)) throw new Conflict(entry.path);
    return catalogue;
  }

  #uses(lead: string): string {
    const { catalogue, entry } = this.#host.now(), files = new Set(usesOf(catalogue, entry).map(({ file }) => file));
    return files.size > 0 ? `${lead} ${new Intl.ListFormat("en").format(files)}.` : "";
  }

  async #apply(changes: Changes, kind: FileKind, name: string, from?: Entry): Promise<void> {
    const { workspace } = this.#host;
    await workspace.apply(changes, { like: from && workspace.files.get(from.path)?.disk });
    this.#host.open(kind, name);
  }
}

function nameBox(value: string): HTMLInputElement {
  return h("input", {
    value,
    placeholder: "name",
    "aria-label": "Name",
    required: true,
    autofocus: true,
    spellcheck: "false",
  });
}

const savesNote = () => h("p", { class: "hint" }, "The files that this changes are saved.");
