import assert from "node:assert/strict";
import { encodeText } from "@coppice/assets/editing";
import { memoryStorage, memoryStore } from "../_fixtures.ts";
import { Drafts } from "./drafts.ts";
import { Conflict } from "./store.ts";
import { isConflicted, isUnsaved, UTF8, Workspace } from "./workspace.ts";

const utf8 = (text: string) => new TextEncoder().encode(text);

async function open(disk: Map<string, Uint8Array>, storage = memoryStorage(), project = "yard"): Promise<Workspace> {
  const workspace = new Workspace(memoryStore(disk), new Drafts(storage, project));
  await workspace.refresh();
  return workspace;
}

Deno.test("a save keeps the encoding, the mark and the line ends", async () => {
  for (const charset of ["utf-8", "utf-16le", "utf-16be", "windows-1252"] as const) {
    const encode = (text: string) => encodeText(text, { charset, bom: charset !== "windows-1252" });
    const disk = new Map([["a", encode("# café\r\nr = 1")]]), workspace = await open(disk);
    assert.equal(workspace.files.get("a")!.text, "# café\nr = 1");
    workspace.edit("a", "# café\nr = 2\ns = 3");
    await workspace.save("a");
    assert.deepEqual(disk.get("a"), encode("# café\r\nr = 2\r\ns = 3"));
    assert.ok(!isUnsaved(workspace.files.get("a")!));
  }
});

Deno.test("a character that the encoding lacks stops the save, until UTF-8 is chosen", async () => {
  const disk = new Map([["a", Uint8Array.of(35, 0xe9)]]), workspace = await open(disk);
  workspace.edit("a", "#木");
  await assert.rejects(workspace.save("a"), RangeError);
  assert.deepEqual(disk.get("a"), Uint8Array.of(35, 0xe9));
  await workspace.save("a", { encoding: UTF8 });
  assert.deepEqual(disk.get("a"), utf8("#木"));
});

Deno.test("a change on disk is followed, or with unsaved text is never overwritten unasked", async () => {
  const disk = new Map([["a", utf8("1")]]), workspace = await open(disk);
  disk.set("a", utf8("2"));
  await workspace.refresh();
  assert.equal(workspace.files.get("a")!.text, "2");

  workspace.edit("a", "mine");
  disk.set("a", utf8("3"));
  for (let tries = 0; tries < 2; tries++) await assert.rejects(workspace.save("a"), Conflict);
  assert.ok(isConflicted(workspace.files.get("a")!));
  disk.set("a", utf8("not yet seen"));
  await assert.rejects(workspace.save("a", { overwrite: true }), Conflict);
  assert.deepEqual(disk.get("a"), utf8("not yet seen"));
  await workspace.save("a", { overwrite: true });
  assert.deepEqual(disk.get("a"), utf8("mine"));
});

Deno.test("unsaved text outlives the page, and a change or removal made meanwhile is a conflict", async () => {
  const disk = new Map(["a", "b", "c"].map((path) => [path, utf8("old")])), storage = memoryStorage();
  const first = await open(disk, storage);
  for (const path of disk.keys()) first.edit(path, "mine");
  disk.set("b", utf8("theirs")).delete("c");

  const second = await open(disk, storage);
  assert.deepEqual([...second.files.values()].map((file) => [file.text, isConflicted(file)]), [["mine", false], [
    "mine",
    true,
  ], ["mine", true]]);
  assert.equal((await open(disk, storage, "another project")).files.get("a")!.text, "old");
  await second.save("a");
  second.revert("b");
  second.revert("c");
  assert.deepEqual([...second.files.values()].map(({ text }) => text), ["mine", "theirs"]);
  assert.equal(storage.length, 0);
});

Deno.test("what is typed during a save stays unsaved, and text with no room to be kept is flagged", async () => {
  const disk = new Map([["a", utf8("0")]]), store = memoryStore(disk);
  const write: typeof store.write = (...given) => (workspace.edit("a", "2".repeat(99)), store.write(...given));
  const workspace = new Workspace({ ...store, write }, new Drafts(memoryStorage(50), "yard"));
  await workspace.refresh();
  workspace.edit("a", "1");
  await workspace.save("a");
  const file = workspace.files.get("a")!;
  assert.deepEqual([file.disk!.plain, file.text.length, isConflicted(file), [...workspace.unkept]], ["1", 99, false, [
    "a",
  ]]);
});

Deno.test("changes to several files are all refused if one has changed on disk, and a moved file keeps its style", async () => {
  const disk = new Map([["a", utf8("a\r\n")], ["b", utf8("b")]]), workspace = await open(disk);
  const changes = new Map([["moved", "a\n"], ["a", undefined], ["b", "edited"]]), like = workspace.files.get("a")!.disk;
  disk.set("b", utf8("theirs"));
  await assert.rejects(workspace.apply(changes, { like }), Conflict);
  assert.deepEqual([...disk.keys()], ["a", "b"]);
  await workspace.apply(changes, { like });
  assert.deepEqual(disk, new Map([["b", utf8("edited")], ["moved", utf8("a\r\n")]]));
});
