import assert from "node:assert/strict";
import { checkStage } from "./stage.ts";

const LAMP = { position: [-1, 2, 3], colour: [1, 0.5, 0], intensity: 4 };
const check = (fields: object) => checkStage(fields as never);

Deno.test("a light with a field missing, short, negative or not finite is refused by name", () => {
  check({ lights: [LAMP, { ...LAMP, radius: 0 }] });
  const faults = [
    { colour: undefined, color: [1, 1, 1] },
    { position: undefined },
    { intensity: undefined },
    { position: [1, 2] },
    { position: [0, NaN, 0] },
    { colour: [1, -1, 1] },
    { radius: Infinity },
  ];
  for (const fault of faults) {
    assert.throws(() => check({ lights: [LAMP, { ...LAMP, ...fault }] }), /RangeError: Cannot draw the light/);
  }
});

Deno.test("a time or a wind that is not finite is refused", () => {
  assert.throws(() => check({ time: NaN }), /RangeError: Cannot draw at time NaN/);
  assert.throws(() => check({ wind: [0, Infinity, 0] }), /RangeError: .*wind of \(0,Infinity,0\)/);
});
