import assert from "node:assert/strict";
import {
  type ActorInstance,
  ActorMesh,
  box,
  type Brush,
  capsule,
  type Paint,
  PropModel,
  rotationFromAngles,
  type Shape,
  Skeleton,
  sphere,
  VoxelGrid,
} from "@coppice/model";
import { type MeshMaterialInit, type MeshPartInit, TexturedMesh } from "@coppice/model/textured-mesh";
import { add, dot, inverse, Random, rotate, scale, subtract, type Vec3, VoxelScene } from "@coppice/voxel";
import { type Camera, lensOf, viewDirection } from "../camera.ts";
import { readTexture } from "../gpu/readback.ts";
import { type Image, Renderer, type Stage } from "../mod.ts";

const SIZE = { width: 64, height: 64 };
const NOON = { elevation: 90 }, NIGHT = { elevation: -40, intensity: 0 };
const ABOVE: Camera = { position: [0, 2, 4], target: [0, 0.4, 0], fov: 40 };

/** Level ground, with its top at y = 0. */
const world = new VoxelScene({ bounds: { min: [-256, -64, -256], max: [256, 64, 256] } });
const stone = world.palette.intern(world.palette.materials.add({ name: "stone", albedo: [0.3, 0.3, 0.3] }));
world.stamp([{ kind: "box", min: [-256, -64, -256], max: [256, 0, 256], shell: stone }]);

/** In these pictures, the first is too small for triangles, and the second is not. */
const CELLS = { rays: 1 / 32, triangles: 1 / 8 };

function actor(shape: Shape, brush: Brush = {}, cell = CELLS.rays): ActorInstance {
  const grid = new VoxelGrid({ cell });
  grid.fill(shape, brush);
  return { mesh: new ActorMesh(grid), position: [0, 0, 0] };
}

/** A textured square two metres wide, which stands on the origin and faces +z. */
function sheet(material: MeshMaterialInit, more: Partial<MeshPartInit> = {}): ActorInstance {
  const positions = [-1, 0, 0, 1, 0, 0, 1, 2, 0, -1, 2, 0], uvs = [0, 1, 1, 1, 1, 0, 0, 0];
  return {
    mesh: new TexturedMesh({ positions, indices: [0, 1, 2, 0, 2, 3], uvs, material, ...more }),
    position: [0, 0, 0],
  };
}

/** A texture of one row of pixels. */
function row(...pixels: number[][]) {
  return { image: { width: pixels.length, height: 1, data: Uint8Array.from(pixels.flat()) }, pixelated: true };
}

/** The mean red, green and blue of the pixels within `reach` of where a point is seen. */
function seenAt({ data, width, height }: Image, camera: Camera, point: Vec3, reach = 2): [number, number, number] {
  const { right, up, forward, halfWidth, halfHeight } = lensOf(camera, SIZE), to = subtract(point, camera.position);
  const x = Math.floor((1 + dot(to, right) / dot(to, forward) / halfWidth) * width / 2);
  const y = Math.floor((1 - dot(to, up) / dot(to, forward) / halfHeight) * height / 2);
  const mean = (channel: number): number => {
    let sum = 0;
    for (let j = -reach; j <= reach; j++) {
      for (let i = -reach; i <= reach; i++) sum += data[((y + j) * width + x + i) * 4 + channel]!;
    }
    return sum / (2 * reach + 1) ** 2;
  };
  return [mean(0), mean(1), mean(2)];
}

Deno.test("props and actors on the GPU", async (t) => {
  using renderer = await Renderer.create();
  const draw = (stage: Omit<Stage, "world">, camera = ABOVE) =>
    renderer.renderImage({ world, sky: { clouds: 0 }, ...stage }, camera, { ...SIZE, samples: 3 });
  const distances = async (actors: ActorInstance[], camera: Camera, size = SIZE) =>
    (await renderer.renderDepth({ world, actors }, camera, size)).distances;
  const skeleton = new Skeleton([
    { name: "trunk", pivot: [0, 0, 0] },
    { name: "arm", parent: "trunk", pivot: [0.3, 0, 0] },
    { name: "hand", parent: "arm", pivot: [0.7, 0, 0] },
    { name: "cap", parent: "trunk", pivot: [0, 0.3, 0] },
  ]);

  await t.step("no sky shows from inside a posed mesh of many colours", async () => {
    const grid = new VoxelGrid({ cell: 1 / 32 }), random = new Random(1);
    const brush: Brush = (x, y) => ({
      colour: [random.next() < 0.1 ? 1 : 0, 0, 0],
      joint: x > 0.7 ? 2 : x > 0.3 ? 1 : y > 0.3 ? 3 : 0,
    });
    grid.fill(box([0, 0, 0], [0.4, 0.4, 0.4], 0.15), brush);
    grid.fill(capsule([0, 0, 0], [1, 0, 0], 0.2), brush);
    const mesh = new ActorMesh(grid), position: Vec3 = [0, 50, 0], angle = () => random.between(-40, 40);
    for (let pose = 0; pose < 8; pose++) {
      const turns = skeleton.joints.map(({ name }) => [name, {
        rotation: rotationFromAngles({ yaw: angle(), pitch: angle(), roll: angle() }),
      }]);
      const joints = skeleton.matrices(Object.fromEntries(turns));
      const camera = { position, target: add(position, [pose % 2 ? 1 : -1, random.next(), 0.1]), fov: 120 };
      assert((await distances([{ mesh, position, joints }], camera, { width: 160, height: 160 })).every((d) => d < 2));
    }
  });

  await t.step("an instance is where its pose, turn, scale and position put it, far from the origin too", async () => {
    const { mesh } = actor(box([1, 0, 0], [0.25, 0.25, 0.25]), { joint: 1 });
    // The arm lifts the cube to (0.3, 0.7, 0); doubled and turned, that is (0, 1.4, -0.6), and it is a metre wide.
    const joints = skeleton.matrices({ arm: { rotation: rotationFromAngles({ roll: 90 }) } });
    for (const position of [[0, 10, 0], [3e6, 10, -3e6]] as const) {
      const cube = { mesh, position, joints, scale: 2, rotation: rotationFromAngles({ yaw: 90 }) };
      const camera = { position: add(position, [0, 1.4, 3]), target: add(position, [0, 1.4, 0]), fov: 40 };
      const found = await distances([cube], camera, { width: 65, height: 65 });
      assert(Math.abs(found[32 * 65 + 32]! - 3.1) < 1e-3, `${found[32 * 65 + 32]}`);
      assert.equal(found.filter((d) => d < 4).length, 29 * 29);
    }
  });

  await t.step("an actor keeps its size on screen at a coarse level of detail", async () => {
    const ball = { ...actor(sphere([0, 0, 0], 2)), position: [0, 50, 0] as const };
    const found = await distances([ball], { position: [0, 50, 20], target: ball.position, fov: 40 });
    const radius = 2 / 20 / Math.tan(Math.PI / 9) * 32;
    assert(Math.abs(found.filter((d) => d < 21).length / (Math.PI * radius * radius) - 1) < 0.2);
  });

  await t.step("actors shade the ground and each other, from out of view too, and are shaded by voxels", async () => {
    const slab = actor(box([1, 0.1, 0], [0.4, 0.1, 0.4])), roof = actor(box([0, 5, 0], [1.5, 0.05, 0.5]));
    const open = await draw({ sun: NOON, actors: [slab] }), covered = await draw({ sun: NOON, actors: [slab, roof] });
    const dimming = (image: Image, point: Vec3) => seenAt(image, ABOVE, point)[0] / seenAt(open, ABOVE, point)[0];
    assert(dimming(covered, [-0.5, 0, 0]) < 0.6);
    assert(dimming(covered, [1, 0.2, 0]) < 0.6);
    assert(dimming(covered, [0, 0, 1.2]) > 0.95);
    const lid = { kind: "box", min: [32, 60, -40], max: [96, 62, 40], priority: "embed" } as const;
    world.stamp([{ ...lid, shell: stone }]);
    const under = await draw({ sun: NOON, actors: [slab] });
    world.stamp([{ ...lid, shell: 0 }]);
    assert(dimming(under, [1, 0.2, 0]) < 0.6);
  });

  await t.step("the shadows of many turned and scaled props lie where the CPU's rays put them", async () => {
    const random = new Random(2), half: Vec3 = [0.25, 0.125, 0.0625], { mesh } = actor(box([0, 0, 0], half));
    const sun = { elevation: 50, azimuth: 90, softness: 0 }, toSun: Vec3 = [Math.cos(0.87266), Math.sin(0.87266), 0];
    const camera: Camera = { position: [0, 3, 0.01], target: [0, 0, 0], fov: 60 };
    const blocks = (from: Vec3, { position, rotation, scale: size }: ActorInstance): boolean => {
      const origin = rotate(subtract(from, position), inverse(rotation!)), heading = rotate(toSun, inverse(rotation!));
      const times = (sign: number) =>
        half.map((side, i) => (sign * Math.sign(heading[i]!) * side * size! - origin[i]!) / heading[i]!);
      return Math.max(...times(-1)) < Math.min(...times(1));
    };
    const actors = Array.from({ length: 40 }, (): ActorInstance => ({ mesh, position: [0, 0, 0] }));
    for (let round = 0; round < 3; round++) {
      for (const it of actors.slice(round * 15)) {
        it.position = add([random.between(-2, 2), 0, random.between(-2, 2)], scale(toSun, random.between(6, 12)));
        it.rotation = rotationFromAngles({ yaw: random.between(0, 360), pitch: random.between(0, 360) });
        it.scale = random.between(0.5, 1.5);
      }
      const { data } = await renderer.renderImage({ world, actors, sun, sky: { clouds: 0 } }, camera, {
        ...SIZE,
        samples: 1,
      });
      const reds = data.filter((_, i) => i % 4 === 0), border = (Math.min(...reds) + 2 * Math.max(...reds)) / 3;
      let shaded = 0, wrong = 0;
      reds.forEach((red, i) => {
        const ray = viewDirection(camera, SIZE, i % 64 + 0.5, (i >> 6) + 0.5);
        // A ray starts up to a voxel and a half above the ground.
        const hidden = [0, 0.008, 0.016, 0.024].map((lift) => {
          const start = add(add(camera.position, scale(ray, -3 / ray[1])), [0, lift, 0]);
          return actors.some((it) => blocks(start, it));
        });
        shaded += Number(hidden[0]);
        wrong += Number(!hidden.includes(red < border));
      });
      assert(shaded > 400 && wrong < 4, `${wrong} pixels differ, of ${shaded} in shadow`);
    }
  });

  await t.step("a round prop whose form is coarser than itself has no patches of its own shadow", async () => {
    const grid = new VoxelGrid({ cell: 1 / 128 }),
      camera: Camera = { position: [0, 24, 0.01], target: [0, 20, 0], fov: 14 };
    grid.fill(sphere([0, 0, 0], 0.7), { colour: [0.3, 0.3, 0.3], rough: 1 });
    const image = await draw({ sun: NOON, actors: [{ mesh: new ActorMesh(grid), position: [0, 20, 0] }] }, camera);
    const reds = image.data.filter((_, i) => i % 4 === 0);
    assert(Math.min(...reds) > 0.9 * Math.max(...reds), `${Math.min(...reds)} to ${Math.max(...reds)}`);
  });

  await t.step("a prop stops a lamp's light, but a lantern's own glass does not", async () => {
    const lights = [{ position: [0, 1.5, 0], colour: [1, 1, 1], intensity: 1, radius: 0.02 }] as const;
    const ground = async (...actors: ActorInstance[]) =>
      seenAt(await draw({ sun: NIGHT, lights, actors }), ABOVE, [0, 0, 0])[0];
    const open = await ground(), glass = { colour: [0.2, 0.2, 0.2], translucent: true } as const;
    assert(await ground(actor(box([0, 1.2, 0], [0.1, 0.03, 0.1]))) < 0.5 * open);
    assert(await ground(actor(box([0, 1.2, 0], [0.1, 0.03, 0.1]), glass)) < 0.9 * open);
    assert(await ground(actor(box([0, 1.5, 0], [0.1, 0.1, 0.1]), glass)) > 0.97 * open);
  });

  await t.step("a posed actor shows in a mirror, and lends the ground its colour", async () => {
    const mirror = actor(box([0, 1, -1], [1, 1, 0.03]), { colour: [0.9, 0.9, 0.9], metal: true, rough: 0 });
    const { mesh } = actor(box([0, 1, 0], [0.6, 1, 0.1]), { colour: [0.9, 0.02, 0.02], joint: 1 });
    const camera: Camera = { position: [0, 1, 1], target: [0, 0.6, -1], fov: 60 }, sun = { azimuth: 0, elevation: 60 };
    const tinge = async (offset: Vec3, from: Camera, point: Vec3): Promise<number> => {
      const actors = [mirror, { mesh, position: [0, 0, 0] as const, joints: skeleton.matrices({ arm: { offset } }) }];
      const [red, green] = seenAt(await draw({ sun, actors }, from), from, point, 4);
      return red - green;
    };
    assert(await tinge([0, 0, 1.5], camera, [0, 1, -1]) > await tinge([9, 0, 1.5], camera, [0, 1, -1]) + 80);
    const down: Camera = { position: [0, 1, 1], target: [0, 0, 1.3], fov: 10 };
    assert(await tinge([0, 0, 1.5], down, down.target) > await tinge([9, 0, 1.5], down, down.target) + 8);
  });

  await t.step("culling by voxels hides nothing that shows, even through a chink", async () => {
    const random = new Random(3), { mesh } = actor(box([0, 0, 0], [0.1, 0.1, 0.1])), size = { width: 96, height: 80 };
    const walled = new VoxelScene({ bounds: world.world.bounds, palette: world.palette });
    walled.stamp([{ kind: "box", min: [-256, -64, 0], max: [20, 64, 4], shell: stone }]);
    for (const x of [-90, -40]) walled.clear({ min: [x, 0, 0], max: [x + 3, 3, 4] });
    const actors = Array.from({ length: 150 }, (): ActorInstance => ({
      mesh,
      position: [random.between(-3, 2), random.between(-1, 1), random.between(-2, 0.5)],
      scale: random.between(0.5, 3),
    }));
    const camera: Camera = { position: [-0.6, 0, 2], target: [-0.6, 0, 0], fov: 70 };
    const empty = new VoxelScene({ bounds: world.world.bounds, palette: world.palette });
    const depths = async (stage: Stage) => (await renderer.renderDepth(stage, camera, size)).distances;
    const wall = await depths({ world: walled }), props = await depths({ world: empty, actors });
    const both = await depths({ world: walled, actors });
    both.forEach((found, i) => assert(!(Math.abs(found - Math.min(wall[i]!, props[i]!)) > 2e-3), `pixel ${i}`));
  });

  await t.step("a smooth prop's shading changes within each face", async () => {
    const parts = [{ shape: "cylinder", a: [0, 0, 0], b: [0, 2, 0], r: 1, colour: [0.2, 0.2, 0.2] }] as const;
    const mesh = new PropModel({ id: "drum", cell: 0.25, smooth: true, parts }).mesh();
    const near: Camera = { position: [0, 1, 3], target: [0, 1, 0], fov: 16 };
    const image = await draw({ sun: { azimuth: 120, elevation: 10 }, actors: [{ mesh, position: [0, 0, 0] }] }, near);
    const reds = [-0.22, -0.14, -0.03, 0.03, 0.14, 0.22].map((x) => seenAt(image, near, [x, 1, 1], 2)[0]);
    assert(reds.every((red, i) => i === 0 || red > reds[i - 1]! + 1), `${reds}`);
  });

  for (const [by, cell] of Object.entries(CELLS)) {
    await t.step(`each surface key shows, drawn by ${by}`, async () => {
      const front: Camera = { position: [0, 1, 3], target: [0, 1, 0], fov: 40 }, colour = [0.3, 0.1, 0.02] as const;
      const red = async (paint: Paint, sun: Stage["sun"]): Promise<number> => {
        const panel = actor(box([0, 1, 0], [0.6, 0.6, 0.52 * cell]), { colour, ...paint }, cell);
        return seenAt(await draw({ sun, actors: [panel] }, front), front, [0, 1, 0], 4)[0];
      };
      const glancing = { azimuth: 180, elevation: 6 },
        ahead = { azimuth: 180, elevation: 45 },
        behind = { azimuth: 0, elevation: 15 };
      assert(await red({ rough: 0.3 }, glancing) > await red({}, glancing) + 10, "a smooth panel has a highlight");
      assert(
        await red({ metal: true, rough: 0.3 }, ahead) < await red({ rough: 0.3 }, ahead) - 20,
        "metal does not scatter",
      );
      const backlit = await red({}, behind), dark = await red({}, NIGHT);
      assert(await red({ translucent: true }, behind) > backlit + 30);
      assert(await red({ foliage: true }, behind) > backlit + 20);
      assert(await red({ emissive: 1 }, NIGHT) > dark + 80);
      const unlit = await red({ unlit: true }, NIGHT);
      assert(unlit > dark + 80 && Math.abs(unlit - await red({ unlit: true }, ahead)) < 5);
    });
  }

  await t.step("foliage lets some of the sun through", async () => {
    const under = async (actors: ActorInstance[]) => seenAt(await draw({ sun: NOON, actors }), ABOVE, [0, 0, 0], 3)[0];
    const canopy = (foliage: boolean) => [actor(box([0, 3, 0], [1, 0.05, 1]), { foliage })];
    const dappled = await under(canopy(true));
    assert(dappled > await under(canopy(false)) + 15 && dappled < await under([]) - 15);
  });

  await t.step("an emissive part lights the ground near it, in its colour, wherever its joint takes it", async () => {
    const lamp = actor(sphere([0, 0.4, 0], 0.1), { colour: [1, 0.1, 0], emissive: 10, joint: 1 });
    const joints = skeleton.matrices({ arm: { offset: [1, 0, 0] } });
    const image = await draw({ sun: NIGHT, actors: [{ ...lamp, joints }] });
    const [red, , blue] = seenAt(image, ABOVE, [1, 0, 0.2]);
    assert(red > blue + 60 && red > 2 * seenAt(image, ABOVE, [-1, 0, 0.2])[0]);
  });

  await t.step("an actor that moves with the camera stays as sharp as one that stands", async () => {
    const stripes: Brush = (x) => ({ colour: Math.floor(x * 8) & 1 ? [1, 1, 1] : [0, 0, 0], unlit: true, joint: 1 });
    const skin = {
      joints: Array(16).fill(1),
      weights: Array(16).fill(1),
      positions: [-2, -2, 0, 2, -2, 0, 2, 2, 0, -2, 2, 0],
    };
    const colourTexture = { ...row([0, 0, 0, 255], [255, 255, 255, 255]), transform: [16, 0, 0, 0, 1, 0] };
    const { RENDER_ATTACHMENT, COPY_SRC } = GPUTextureUsage;
    const target = renderer.device.createTexture({
      size: SIZE,
      format: "rgba8unorm",
      usage: RENDER_ATTACHMENT | COPY_SRC,
    });
    const film = async (mesh: ActorMesh, speed: number): Promise<Uint8Array> => {
      renderer.resetHistory();
      for (let frame = 0; frame < 8; frame++) {
        // Half of its motion is the instance's, and half the joint's.
        const x = speed * frame, joints = skeleton.matrices({ arm: { offset: [x / 2, 0, 0] } });
        const actors: ActorInstance[] = [{ mesh, position: [x / 2, 20, 0], joints }];
        renderer.render({ world, actors }, { position: [x, 20, 2], target: [x, 20, 0] }, target);
      }
      return await readTexture(renderer.device, target, 4);
    };
    const striped = Object.values(CELLS).map((cell) => actor(box([0, 0, 0], [2, 2, 0.1]), stripes, cell));
    for (const { mesh } of [...striped, sheet({ unlit: true, colourTexture }, skin)]) {
      // A still builds the shaders that live frames would not wait for.
      await distances([{ mesh, position: [0, 0, 0] }], ABOVE);
      const standing = await film(mesh, 0), moving = await film(mesh, 0.05);
      assert(standing.reduce((sum, byte, i) => sum + Math.abs(byte - moving[i]!), 0) / standing.length < 1);
    }
    target.destroy();
  });

  const FRONT: Camera = { position: [0, 1, 3.5], target: [0, 1, 0], fov: 40 };
  const RED = [255, 0, 0, 255], BLUE = [0, 0, 255, 255], CLEAR = [0, 0, 0, 0];
  /** What the left and the right half of a sheet show. */
  const halves = async (actors: ActorInstance[], sun: Stage["sun"] = NIGHT) => {
    const image = await draw({ actors, sun }, FRONT);
    return [seenAt(image, FRONT, [-0.5, 1, 0], 5), seenAt(image, FRONT, [0.5, 1, 0], 5)] as const;
  };
  const strongest = (colour: number[]) =>
    Math.max(...colour) < 30 ? "dark" : "rgb"[colour.indexOf(Math.max(...colour))];

  await t.step("each texture of a mesh shows, and so do its vertices' colours and its tint", async () => {
    const hues = async (actor: ActorInstance) => (await halves([actor])).map(strongest);
    assert.deepEqual(await hues(sheet({ unlit: true, colourTexture: row(RED, BLUE) })), ["r", "b"]);
    const moved = { ...row(RED, BLUE), secondUvs: true, transform: [0, 1, 0, 0, 0, 0] };
    assert.deepEqual(
      await hues(sheet({ colour: [0, 0, 0], emissionTexture: moved }, { secondUvs: [0, 1, 0, 0, 0, 0, 0, 1] })),
      ["b", "r"],
    );
    const painted = sheet({ unlit: true }, { colours: [1, 0.5, 0, 0, 0.2, 1, 0, 0.2, 1, 1, 0.5, 0] });
    assert.deepEqual(await hues({ ...painted, tint: [0, 1, 1] }), ["g", "b"]);

    const east = { azimuth: 100, elevation: 20 }, normalTexture = row([40, 128, 200, 255], [215, 128, 200, 255]);
    for (
      const more of [{}, { normals: Array(4).fill([0, 0, 1]).flat(), tangents: Array(4).fill([1, 0, 0, 1]).flat() }]
    ) {
      const [away, towards] = await halves([sheet({ normalTexture }, more)], east);
      assert(towards[0] > away[0] + 40, `${towards} and ${away}`);
      const [down, up] = await halves(
        [sheet({ normalTexture: row([128, 40, 200, 255], [128, 215, 200, 255]) }, more)],
        { azimuth: 180, elevation: 80 },
      );
      assert(up[0] > down[0] + 40, `${up} and ${down}`);
    }
    const behind = actor(box([0, 1, 4], [3, 2, 0.1]), { colour: [0, 1, 0], unlit: true });
    const metalRoughTexture = row([0, 0, 255, 255], [0, 0, 0, 255]);
    const [metal, plain] = await halves([
      behind,
      sheet({ metal: 1, rough: 1, colour: [0.2, 1, 0.2], metalRoughTexture }),
    ], NOON);
    assert(metal[0] + 20 < plain[0] && strongest(metal) === "g", `${metal} and ${plain}`);
  });

  await t.step("a far texture is the mean of its pixels, in linear light", async () => {
    const stripes = row(...Array.from({ length: 1024 }, (_, i) => i % 2 ? [255, 255, 255, 255] : [0, 0, 0, 255]));
    const [striped] = await halves([sheet({ unlit: true, colourTexture: stripes })]);
    const [grey] = await halves([sheet({ unlit: true, colour: [0.5, 0.5, 0.5] })]);
    assert(Math.abs(striped[0] - grey[0]) < 3, `${striped} and ${grey}`);
  });

  await t.step("a sheet is drawn on as many pixels as its sides, its alpha and its opacity say", async () => {
    const covered = async (...actors: ActorInstance[]) => {
      const camera: Camera = { position: [0, 21, 2], target: [0, 21, 0], fov: 40 };
      const found = await distances(
        actors.map((each) => ({ ...each, position: add(each.position, [0, 20, 0]) })),
        camera,
      );
      return Math.round(found.filter(Number.isFinite).length / found.length * 20) / 20;
    };
    const rotation = rotationFromAngles({ yaw: 180 }), half = sheet({ alpha: 0.5 });
    assert.deepEqual([
      await covered({ ...sheet({}), rotation }),
      await covered({ ...sheet({ alpha: 0.5 }), rotation }),
      await covered({ ...sheet({ doubleSided: true }), rotation }),
      await covered(sheet({ colourTexture: row(RED, CLEAR) })),
      await covered(sheet({ colourTexture: row(RED, CLEAR), alphaMode: "mask" })),
      await covered({ ...half, opacity: 0.5 }, { ...half, opacity: 0 }),
      await covered({ ...actor(box([0, 1, 0], [1, 1, 0.1])), opacity: 0.3 }),
    ], [0, 0, 1, 1, 0.5, 0.25, 0.3]);
    assert.equal(await covered(half, { ...half, position: [0, 0, 0.1] }), 0.75);
  });

  await t.step(
    "a textured mesh casts the shadow of its mask and opacity, and is mirrored in its colours and tint",
    async () => {
      const canopy = (material: MeshMaterialInit, opacity = 1): ActorInstance => (
        { ...sheet(material), position: [0, 3, 1], rotation: rotationFromAngles({ pitch: -90 }), opacity }
      );
      const shade = async (actor: ActorInstance) => {
        const image = await draw({ sun: NOON, actors: [actor] });
        return [-0.5, 0.5].map((x) => seenAt(image, ABOVE, [x, 0, 0])[0]);
      };
      const [dark, open] = await shade(canopy({ colourTexture: row(RED, CLEAR), alphaMode: "mask" }));
      for (const [dim] of [await shade(canopy({ alpha: 0.5 })), await shade(canopy({}, 0.5))]) {
        assert(dark! + 15 < dim! && dim! < open! - 15, `${dark}, ${dim} and ${open}`);
      }
      const behind = {
        ...sheet({ unlit: true, colourTexture: row([255, 128, 0, 255], BLUE) }),
        position: [0, -1, 4] as const,
        scale: 2,
      };
      const mirrored = async (tint: string) =>
        (await halves([sheet({ metal: 1, rough: 0 }), { ...behind, tint }])).map(strongest);
      assert.deepEqual([await mirrored("#ffffff"), await mirrored("#00ffff")], [["r", "b"], ["g", "b"]]);
    },
  );

  await t.step("a bad instance is refused, and the renderer carries on", async () => {
    const good = actor(sphere([0, 0.5, 0], 0.5), { joint: 2 });
    await assert.rejects(
      distances([good, { ...good, joints: new Float32Array(12) }], ABOVE),
      /actor 1 with 1 joint.* needs 3/,
    );
    await assert.rejects(distances([{ ...good, position: [NaN, 0, 0] }], ABOVE), /actor 0 at \(NaN,0,0\)/);
    await assert.rejects(distances([{ ...good, scale: 0 }], ABOVE), /scale 0/);
    await assert.rejects(distances([{ ...good, opacity: 2 }], ABOVE), /opacity 2: it must be from 0 to 1/);
    const empty = { mesh: new ActorMesh(new VoxelGrid()), position: good.position };
    assert((await distances([empty, good], ABOVE))[32 * 64 + 32]! < 4);
  });
});
