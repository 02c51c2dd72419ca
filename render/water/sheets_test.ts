import { WaterSheets } from "@coppice/shaders/internal";
import assert from "node:assert/strict";
import { waterSheetLevels } from "./sheets.ts";

const { SHEET_TEXELS: EDGE, WAVES_ACROSS, WAVE_SHEET, FOAM_SHEET } = WaterSheets, levels = waterSheetLevels();
const texel = (layer, channel, x, y) => levels[0][4 * ((layer * EDGE + y % EDGE) * EDGE + x % EDGE) + channel];
const field = (read) => Array.from({ length: EDGE * EDGE }, (_, i) => read(i % EDGE, Math.floor(i / EDGE)));

Deno.test("the slopes of the waves are those of their heights, across the sheet's edges too", () => {
  for (const [channel, dx, dy] of [[1, 1, 0], [2, 0, 1]]) {
    const errors = field((x, y) => {
      const rise = (texel(WAVE_SHEET, 0, x + 2 * dx, y + 2 * dy) - texel(WAVE_SHEET, 0, x, y)) / 2;
      const stored = texel(WAVE_SHEET, channel, x + dx, y + dy);
      return stored % 255 === 0 ? 0 : Math.abs(rise * EDGE / (2 * Math.PI * WAVES_ACROSS) - (stored - 128));
    });
    assert.ok(errors.every((error) => error < 4));
  }
});

Deno.test("a rank covers as much as it says, and the smallest level is flat", () => {
  for (const [layer, channel] of [[WAVE_SHEET, 3], [FOAM_SHEET, 0]]) {
    const all = field((x, y) => texel(layer, channel, x, y));
    for (const share of [0.1, 0.5, 0.9]) {
      assert.ok(Math.abs(all.filter((rank) => rank < 256 * share).length / all.length - share) < 0.02);
    }
  }
  assert.equal(levels.at(-1).length, 8);
  assert.ok(levels.at(-1).every((mean) => Math.abs(mean - 128) <= 1), `${levels.at(-1)}`);
});
