import assert from "node:assert/strict";
import { ResolutionGovernor } from "./resolution_governor.ts";

const REFRESH_MS = 1000 / 60;

/** The shares chosen through some seconds of frames whose time follows from the share. */
function play(governor: ResolutionGovernor, seconds: number, frameMs: (share: number) => number): number[] {
  const shares: number[] = [];
  for (let time = 0; time < 1000 * seconds;) {
    const ms = Math.max(REFRESH_MS, frameMs(governor.share));
    shares.push(governor.share);
    governor.record(ms);
    time += ms;
  }
  return shares;
}

Deno.test("resolution falls until frames are on time, stays there, and rises when the load goes", () => {
  const governor = new ResolutionGovernor(60), heavy = (share: number) => 45 * share * share;
  play(governor, 60, heavy);
  const shares = play(governor, 120, heavy);
  assert.ok(shares.filter((share) => share === 0.58).length > 0.97 * shares.length);
  assert.equal(play(governor, 80, () => 5).at(-1), 1);
});

Deno.test("a stall now and then costs no resolution", () => {
  let frame = 0;
  assert.deepEqual(new Set(play(new ResolutionGovernor(60), 30, () => ++frame % 50 ? 5 : 2000)), new Set([1]));
});

Deno.test("resolution comes back where lowering it does not help, and stays low where it helps too little", () => {
  assert.equal(play(new ResolutionGovernor(60), 20, () => 1000 / 30).at(-1), 1);
  assert.equal(play(new ResolutionGovernor(60), 20, (share) => 900 * share * share).at(-1), 0.33);
});
