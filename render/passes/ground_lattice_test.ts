import { Random, type Vec3 } from "@coppice/voxel";
import assert from "node:assert/strict";
import { GroundLattice } from "./ground_lattice.ts";

Deno.test("a lattice that has followed a walk is the same as a new one, and samples only its new edge", () => {
  let calls = 0;
  const altitude = (x: number, z: number) => (calls++, 9 * Math.sin(x / 13) + z / 7);
  const random = new Random(1), walked = new GroundLattice();
  let eye: Vec3 = [0, 0, 0];
  for (let step = 0; step < 20; step++) {
    const reach = step % 5 === 4 ? 400 : 12, fresh = new GroundLattice();
    eye = [eye[0] + random.integer(-reach, reach), 0, eye[2] + random.integer(-reach, reach)];
    walked.follow(altitude, eye);
    fresh.follow(altitude, eye);
    assert.deepEqual(walked.highest, fresh.highest);
  }
  calls = 0;
  assert(!walked.follow(altitude, eye) && walked.follow(altitude, [eye[0] + 4, 0, eye[2]]));
  assert.equal(calls, Math.sqrt(walked.highest.length));
});
