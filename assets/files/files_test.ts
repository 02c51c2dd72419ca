import assert from "node:assert/strict";
import { DiskFiles } from "./disk.ts";
import { type Files, HttpFiles, INDEX_FILE, joinPath, makeIndex, MemoryFiles } from "./mod.ts";

const TREE = {
  "m/b.toml": "b",
  "m/a/z #1 100%.TOML": "z",
  "m/a.toml": "a",
  "m/é.toml": "four",
  "m/._a.toml": "",
  "m/a.toml~": "",
  "m/~$b.toml": "",
  "m/__MACOSX/a.toml": "",
  "m/.git/a.toml": "",
  "more/c.toml": "c",
};
const VISIBLE = ["m/a/z #1 100%.TOML", "m/a.toml", "m/b.toml", "m/é.toml"];

async function assertBehaves(files: Files, root: string): Promise<void> {
  const at = (path: string) => joinPath(root, path);
  assert.deepEqual(await files.list(at("m")), VISIBLE.map(at));
  assert.equal(await files.list(at("m/a.toml")), undefined);
  assert.deepEqual(await files.read(at(VISIBLE[0]!)), new TextEncoder().encode("z"));
  await assert.rejects(files.read(at("m/none.toml")), /FileError: Cannot read .*none.toml: there is no such file/);
  await assert.rejects(files.read(at("m/é.toml"), 3), /limit of 3 bytes/);
}

async function inFolder(use: (folder: string) => Promise<void>): Promise<void> {
  const folder = await Deno.makeTempDir();
  await use(folder).finally(() => Deno.remove(folder, { recursive: true }));
}

Deno.test("paths join the same way on every platform", () => {
  const cases = [
    ["a/b", "..\\c\\.\\d/", "a/c/d"],
    [".", "../x", "../x"],
    ["/", "x", "/x"],
    ["a", "/x", "/x"],
    ["a", "C:\\x", "C:/x"],
    ["https://example.test/a/", "../../b", "https://example.test/b"],
  ];
  for (const [folder, path, joined] of cases) assert.equal(joinPath(folder!, path!), joined);
});

Deno.test("files in memory list in order, without hidden ones", () => assertBehaves(new MemoryFiles(TREE), "."));

Deno.test("files in memory may lie under the root", async () => {
  assert.deepEqual(await new MemoryFiles({ "/a.toml": "" }).list("/"), ["/a.toml"]);
});

Deno.test("an index is relative to its folder, however the disk spells that", () =>
  inFolder(async (folder) => {
    const disk = new DiskFiles();
    await disk.write(`${folder}/e\u0301te\u0301/m/a.toml`, "");
    assert.deepEqual(JSON.parse(await makeIndex(disk, `${folder}/\u00e9t\u00e9`)).files, ["m/a.toml"]);
  }));

Deno.test("files on disk do too, through a cycle of links and other spellings of a name", () =>
  inFolder(async (folder) => {
    const disk = new DiskFiles();
    for (const [path, text] of Object.entries(TREE)) await disk.write(`${folder}/${path}`, text);
    await Deno.symlink(`${folder}/m`, `${folder}/m/loop`);
    await assertBehaves(disk, folder);
    assert.equal((await disk.read(`${folder}/m/e\u0301.TOML`)).length, 4);
    await assert.rejects(disk.read(`${folder}/m`), /it is a folder/);
  }));

Deno.test("a write replaces a file whole, and one that fails leaves nothing behind", () =>
  inFolder(async (folder) => {
    const disk = new DiskFiles();
    for (const text of ["old", "new"]) await disk.write(`${folder}/a.txt`, text);
    await assert.rejects(disk.write(`${folder}/a.txt/b.txt`, "x"), /Cannot write/);
    await assert.rejects(disk.write(`${folder}/a.txt`, 7 as never), /Cannot write/);
    assert.equal(await Deno.readTextFile(`${folder}/a.txt`), "new");
    assert.deepEqual([...Deno.readDirSync(folder)].map(({ name }) => name), ["a.txt"]);
  }));

Deno.test("files over HTTP do too, from an index", async () => {
  const served = new MemoryFiles(TREE);
  await using server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    (request) =>
      served.read(decodeURIComponent(new URL(request.url).pathname.slice(1)))
        .then((bytes) => new Response(bytes as BodyInit), () => new Response("", { status: 404 })),
  );
  const root = `http://127.0.0.1:${server.addr.port}`;
  await assert.rejects(new HttpFiles(root).list("m"), /coppice index/);
  served.set(INDEX_FILE, `{ "version": 1 }`);
  await assert.rejects(new HttpFiles(root).list("m"), /not a list of paths/);
  served.set(INDEX_FILE, await makeIndex(served, "."));
  await assertBehaves(new HttpFiles(root), ".");
  assert.deepEqual(await new HttpFiles().list(`${root}/more`), [`${root}/more/c.toml`]);
});
