// That these are enough is shown by the commands' own tests, which run with them.
import assert from "node:assert/strict";
import { permissionsFor, variablesFor } from "./permissions.mjs";

/** The kinds of permission of a command line, with `env` only if that is for every variable. */
function kinds(line: string, pagesBuilt = false): string {
  return permissionsFor(line.split(" "), { pagesBuilt }).filter((flag) => !flag.startsWith("--allow-env="))
    .map((flag) => flag.replace("--allow-", "")).join(" ");
}

Deno.test("a command gets only the permissions that its line needs", () => {
  for (const line of ["inspect a --window", "validate edit", "edit --validate a", "view.toml --selftest", "--help"]) {
    assert.equal(kinds(line), "read", line);
  }
  assert.equal(kinds("render view -o a.png"), "read write");
  assert.equal(kinds("render a --turntable 9 -o a.gif"), "read write");
  assert.equal(kinds("render a --turntable 9 --output=a.MP4"), "read write run");
  assert.equal(
    kinds("view a --window"),
    "read write ffi --v8-flags=--max-semi-space-size=4,--heap-growing-percent=20,--no-compact",
  );
  assert.equal(kinds("edit a"), "read write env sys=cpus run net=127.0.0.1");
  assert.equal(kinds("view a --static=site"), "read write env sys=cpus run");
  assert.equal(kinds("validate https://example.com:8443/a/coppice.toml"), "read net=example.com:8443");
  assert.equal(kinds("inspect a.coppice --project=http://127.0.0.1:8000/a"), "read net=127.0.0.1:8000");
  assert.equal(kinds("-- init a"), "read write");
});

Deno.test("where the pages are ready, a program is run only to open a browser", () => {
  assert.equal(kinds("view a", true), "read write run net=127.0.0.1");
  assert.equal(kinds("serve a --no-open --host 0.0.0.0", true), "read write net=0.0.0.0");
  assert.equal(kinds("serve a --host=::1 --no-open", true), "read write net=[::1]");
  assert.equal(kinds("edit a --no-open", true), "read write net=127.0.0.1");
  assert.equal(kinds("view a --static site", true), "read write");
});

Deno.test("only a window has its threads share the memory that they free", () => {
  assert.deepEqual(variablesFor(permissionsFor(["view", "a", "--window"])), { MALLOC_ARENA_MAX: "1" });
  assert.deepEqual(variablesFor(permissionsFor(["render", "a"])), {});
});
