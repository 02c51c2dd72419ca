import assert from "node:assert/strict";
import { noise2, Random, rotationAbout, subtract, type Vec3 } from "@coppice/voxel";
import { assertNear, crate, Yard } from "../_testing.ts";
import { bodyShape, Character, type CharacterInput } from "../mod.ts";

function run(walker: Character, seconds: number, input: CharacterInput = {}, each?: () => void): Character {
  for (let i = 0; i < Math.round(seconds * 60); i++) {
    walker.step(1 / 60, input);
    each?.();
  }
  return walker;
}

const EAST: CharacterInput = { move: [3, 0, 0] };

/** The plain way: every voxel near the cylinder, one by one. */
function isInSolid({ scene, position: [x, y, z], settings: { radius, height } }: Character): boolean {
  const size = scene.world.voxelSize, slack = 1e-5;
  for (let k = Math.floor((z - radius) / size); k * size < z + radius; k++) {
    for (let i = Math.floor((x - radius) / size); i * size < x + radius; i++) {
      const dx = Math.max(i * size - x, x - (i + 1) * size, 0), dz = Math.max(k * size - z, z - (k + 1) * size, 0);
      if (Math.hypot(dx, dz) >= radius - slack) continue;
      for (let j = Math.floor((y + slack) / size); j * size < y + height - slack; j++) {
        const id = scene.get(i, j, k);
        if (id !== 0 && scene.palette.material(id).name === "stone") return true;
      }
    }
  }
  return false;
}

function rockery(voxelSize: number, origin?: Vec3): Yard {
  const yard = new Yard(voxelSize, origin).hills(4, (x, z) => 1.2 * noise2(3, x / 2, z / 2)), random = new Random(5);
  for (let i = 0; i < 14; i++) {
    const center = yard.voxels([random.integer(-28, 28) / 8, random.integer(0, 20) / 8, random.integer(-28, 28) / 8]);
    const radius = () => random.between(0.1, 0.9) / voxelSize;
    yard.stamp({ kind: "ellipsoid", center, radii: [radius(), radius(), radius()], shell: yard.stone });
  }
  return yard;
}

function wander(yard: Yard, legs: number, check?: (walker: Character) => void): Vec3[] {
  const walker = new Character(yard.scene, { position: yard.at(0.1, 5, 0.2) }), random = new Random(11);
  return Array.from({ length: legs }, () => {
    const [x, , z] = subtract(walker.position, yard.origin);
    const move: Vec3 = [random.between(-5, 5) - 1.5 * x, 0, random.between(-5, 5) - 1.5 * z];
    run(walker, 0.25, { move, jump: random.between(0, 1) < 0.2 });
    check?.(walker);
    return subtract(walker.position, yard.origin);
  });
}

for (const size of [1 / 64, 1 / 8, 1]) {
  Deno.test(`a seeded random walk never ends inside a solid, with ${size} m voxels`, () => {
    const path = wander(rockery(size), 120, (walker) => assert.ok(!isInSolid(walker), `inside at ${walker.position}`));
    const travelled = path.slice(1).reduce((sum, at, i) => sum + Math.hypot(...subtract(at, path[i]!)), 0);
    assert.ok(travelled > 30, `it went only ${travelled} m`);
  });

  Deno.test(`a fall at 100 m/s stops on a floor one ${size} m voxel thick`, () => {
    const { scene } = new Yard(size).fill([-2, 0, -2], [2, size, 2]);
    const walker = new Character(scene, { position: [0, 30, 0] });
    walker.velocity = [0, -100, 0];
    assert.deepEqual([run(walker, 1).position, walker.state], [[0, size, 0], "grounded"]);
  });
}

Deno.test("a walk is the same every time, and 10 km from the origin", () => {
  const near = wander(rockery(1 / 64), 30);
  assert.deepEqual(wander(rockery(1 / 64), 30), near);
  assertNear(wander(rockery(1 / 64, [10000, 0, -10000]), 30).flat(), near.flat(), 1e-6);
});

Deno.test("a jump is as high as asked at any frame rate, and a ceiling stops it", () => {
  const yard = new Yard().floor(2),
    peak = (dt: number): number => {
      const walker = run(new Character(yard.scene, { position: [0, 0, 0], jumpHeight: 0.8 }), 0.1);
      const heights = Array.from(
        { length: 1 / dt },
        (_, i) => (walker.step(dt, { jump: i === 0 }), walker.position[1]),
      );
      assert.equal(walker.state, "grounded");
      return Math.max(...heights);
    };
  for (const dt of [1 / 30, 1 / 240]) assertNear(peak(dt), 0.8, 0.005);
  yard.fill([-2, 2, -2], [2, 2 + 1 / 64, 2]);
  assertNear(peak(1 / 60), 0.2, 1e-5);
});

Deno.test("it slides along walls, straight or diagonal, and stops in corners", () => {
  const yard = new Yard().floor().fill([1, 0, -8], [1 + 1 / 64, 3, 8]).fill([-8, 0, 5], [8, 3, 6]);
  const walker = run(new Character(yard.scene, { position: [0, 0, 0] }), 1, { move: [3, 0, 3] });
  assertNear([walker.position[0], walker.velocity[2]], [0.7, 3], 0.01);
  assertNear(run(walker, 2, { move: [3, 0, 3] }).position, [0.7, 0, 4.7], 1e-4);
  walker.velocity = [300, 0, 0];
  assertNear(run(walker, 0.1).position[0], 0.7, 1e-4);

  const slant = new Yard().floor(), rotation = rotationAbout([0, 1, 0], 45);
  slant.stamp({ kind: "box", min: [60, 0, -500], max: [70, 200, 500], rotation, shell: slant.stone });
  const [x, , z] = run(new Character(slant.scene, { position: [0, 0, 0] }), 2, EAST).position;
  assert.ok(z > 2.3 && x > 2.8, `it reached ${x}, ${z}`);
});

Deno.test("it walks up steps to its step height, and no higher, where there is headroom", () => {
  const reached = (rise: number, ceiling = 9, stepHeight?: number, size?: number): Vec3 => {
    const { scene } = new Yard(size).floor(4).fill([1, 0, -4], [4, rise, 4]).fill([-4, ceiling, -4], [4, 10, 4]);
    return run(new Character(scene, { position: [0, 0, 0], stepHeight }), 1, EAST).position;
  };
  assert.equal(reached(28 / 64)[1], 28 / 64);
  assertNear(reached(30 / 64), [0.7, 0, 0], 1e-4);
  assertNear(reached(0.25, 2), [0.7, 0, 0], 1e-4);
  assert.equal(reached(1, 9, 1, 1)[1], 1);

  const stairs = new Yard().floor(4);
  for (let i = 0; i < 10; i++) stairs.fill([0.5 + i / 4, 0, -1], [4, (i + 1) * 0.1875, 1]);
  const walker = run(new Character(stairs.scene, { position: [0, 0, 0] }), 0.1);
  const staysDown = () => assert.equal(walker.state, "grounded");
  assert.equal(run(walker, 1.1, EAST, staysDown).position[1], 1.875);
  assert.equal(run(walker, 1.5, { move: [-3, 0, 0] }, staysDown).position[1], 0);
});

Deno.test("it climbs slopes within its limit, and slides off steeper ones however it comes at them", () => {
  for (const [dx, dz] of [[1, 0], [0.8, 0.6]] as const) {
    const ramp = (degrees: number) =>
      new Yard().hills(3, (x, z) => Math.max(0, (x * dx + z * dz) * Math.tan(degrees * Math.PI / 180))).scene;
    const start: Vec3 = [-dx, 0, -dz], move: Vec3 = [3 * dx, 0, 3 * dz], gentle = ramp(42), steep = ramp(60);
    assert.ok(run(new Character(gentle, { position: start }), 1, { move }).position[1] > 1.8);
    assert.ok(run(new Character(gentle, { position: start, maxSlope: 30 }), 1, { move }).position[1] < 0.2);
    assert.ok(run(new Character(steep, { position: start }), 1, { move }).position[1] < 0.3);
    assert.ok(run(new Character(steep, { position: start }), 1, { move: [dx + dz, 0, dz - dx] }).position[1] < 0.3);
    assert.ok(run(new Character(steep, { position: start }), 5, { move, jump: true }).position[1] < 1.5);
    const slider = run(new Character(steep, { position: [1.5 * dx, 3.3, 1.5 * dz] }), 0.4);
    assert.equal(slider.state, "sliding");
    assert.ok(run(slider, 1.5).position[1] < 0.3);
    const stander = run(new Character(gentle, { position: [dx, 1.5, dz] }), 2);
    assert.deepEqual([stander.position[0], stander.state], [dx, "grounded"]);
  }
});

Deno.test("over microvoxel ground it keeps its speed, and the eye does not judder", () => {
  const { scene } = new Yard().hills(4, (x, z) => 0.13 * x + 0.2 * noise2(1, x / 2, z / 2));
  const walker = run(run(new Character(scene, { position: [-3.5, 0.5, 0] }), 1), 0.5, { move: [1.5, 0, 0.3] });
  const feet: number[] = [], eyes: number[] = [];
  run(walker, 4, { move: [1.5, 0, 0.3] }, () => {
    assertNear(walker.velocity, [1.5, 0, 0.3], 1e-9);
    feet.push(walker.position[1]), eyes.push(walker.eye[1]);
  });
  const judder = (ys: number[]) => Math.max(...ys.slice(2).map((y, i) => Math.abs(y - 2 * ys[i + 1]! + ys[i]!)));
  assert.ok(judder(feet) >= 1 / 64 && judder(eyes) < 0.0015, `feet ${judder(feet)}, eye ${judder(eyes)}`);
  assertNear(run(walker, 1).eye[1] - walker.position[1], walker.settings.eyeHeight, 1e-4);
});

Deno.test("it passes through foliage and what is not collidable, and sees edits and changed materials", () => {
  const yard = new Yard().floor();
  yard.fill([1, 0, -2], [2, 3, 2], yard.leaves).fill([2, 0, -2], [3, 3, 2], yard.mist);
  const walker = run(new Character(yard.scene, { position: [0, 0, 0] }), 1.5, EAST);
  assert.ok(walker.position[0] > 4);
  yard.scene.palette.materials.put({ name: "mist" });
  assertNear(run(walker, 1, { move: [-3, 0, 0] }).position[0], 3.3, 1e-4);
  yard.fill([2.5, -1, -1], [4, 0, 1], 0);
  assert.equal(run(walker, 1).position[1], -1);
});

Deno.test("it wades slowly, floats with its eye above water, dives, and climbs out", () => {
  const yard = new Yard().floor();
  yard.fill([-8, -0.5, -2], [0, 0, 2], yard.water).fill([0, -3.5, -2], [4, 0, 2], yard.water);
  const walker = run(new Character(yard.scene, { position: [-4, -0.5, 0] }), 1, EAST);
  assert.deepEqual([walker.state, walker.waterDepth], ["grounded", 0.5]);
  assert.ok(walker.velocity[0] > 2 && walker.velocity[0] < 2.6);
  run(run(walker, 1.5, EAST), 5);
  assert.equal(walker.state, "swimming");
  assertNear(walker.eye[1], 0.25, 0.05);
  assert.equal(run(walker, 4, { move: [0, -2, 0] }).position[1], -3.5);
  assert.ok(run(walker, 2.5, { jump: true }).eye[1] > 0);
  assert.deepEqual([run(walker, 2.5, EAST).position[1], walker.state], [0, "grounded"]);
});

Deno.test("placed inside rock, it gets out by a short way", () => {
  const { scene } = new Yard().floor().fill([1, 0, -8], [8, 20, 8]);
  assert.deepEqual(run(new Character(scene, { position: [-3, -3, 0] }), 0.1).position, [-3, 0, 0]);
  const walker = run(new Character(scene, { position: [1.5, 0, 0] }), 0.1);
  assertNear(walker.position, [0.6, 0, 0], 0.11);
  assert.ok(!isInSolid(walker));
});

Deno.test("it runs into props at any angle, and stands on them", () => {
  const { scene } = new Yard().floor(), shape = bodyShape(crate([0.5, 0.5, 0.5]));
  const walk = (position: Vec3, rotation = rotationAbout([0, 1, 0], 0), seconds = 1) =>
    run(new Character(scene, { position: [0, 0, 0], obstacles: [{ shape, position, rotation }] }), seconds, EAST);
  assertNear(walk([2, 0.5, 0]).position, [1.2, 0, 0], 1e-4);
  assert.ok(walk([2, 0.5, 0.2], rotationAbout([0, 1, 0], 45)).position[2] < -0.5);
  assertNear(walk([2, -0.25, 0], undefined, 0.7).position[1], 0.25, 1e-6);
  const onRamp = walk([2, -0.3, 0], rotationAbout([0, 0, 1], 20), 0.6);
  assert.ok(onRamp.position[1] > 0.1 && onRamp.state === "grounded");
});

Deno.test("it waits for ground that is not ready, and stops at its edge and the world's", () => {
  const yard = new Yard();
  let readyTo = -Infinity;
  const walker = new Character(yard.scene, { position: [0, 1, 0], isReady: (box) => box.max[0] <= readyTo });
  assert.deepEqual([run(walker, 1, EAST).position, walker.state], [[0, 1, 0], "waiting"]);
  yard.floor(2), readyTo = 2;
  assertNear(run(walker, 2, EAST).position, [1.7, 0, 0], 0.02);
  readyTo = Infinity;
  assertNear(run(walker, 3, { move: [20, 0, 0] }).position, [31.7, -4, 0], 1e-9);
  assert.ok(run(new Character(yard.scene, { position: [5, 0, 0], confined: false }), 2).position[1] < -19);
});

Deno.test("bad input is refused, and leaves the character as it was", () => {
  const { scene } = new Yard(), walker = new Character(scene, { position: [0, 0, 0] });
  assert.throws(() => new Character(scene, { position: [0, 0, 0], radius: 0 }), /radius 0/);
  assert.throws(() => new Character(scene, { position: [0, NaN, 0] }), /position \[0, NaN, 0\]/);
  assert.throws(() => walker.step(-1), /seconds -1/);
  assert.throws(() => walker.step(0.1, { move: [Infinity, 0, 0] }), RangeError);
  assert.deepEqual(walker.position, [0, 0, 0]);
});

Deno.test("in a world narrower than itself, it keeps to the middle", () => {
  const walker = new Character(new Yard().scene, { position: [5, 0, 5], radius: 40 });
  assert.deepEqual(walker.position, [0, 0, 0]);
});
