import assert from "node:assert/strict";
import { PATTERN_NAMES } from "@coppice/voxel";
import { decode } from "fast-png";
import { layOutSheet, sheetColumns } from "../gallery/sheet.ts";

Deno.test("the swatches have the layout of today's patterns, or else need `gallery --patterns --tile 56` again", async () => {
  const { width, height } = decode(await Deno.readFile(new URL("./page/patterns.png", import.meta.url)));
  const picture = { width: 56, height: 56, data: new Uint8Array(4 * 56 * 56) };
  const sheet = layOutSheet(PATTERN_NAMES.map(() => ({ label: "", picture })), sheetColumns(PATTERN_NAMES.length, 56));
  assert.deepEqual([width, height], [sheet.width, sheet.height]);
});
