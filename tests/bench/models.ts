// Building a chair and the hero, and the crowd that the GPU benchmark draws.
import { type ActorInstance, ActorMesh, PropModel, type PropPart, rotationFromAngles } from "@coppice/model";
import { Random, rotate, type Vec3 } from "@coppice/voxel";
import { buildHero, skeleton, walk, WALK_SPEED } from "../../examples/hero/hero.ts";
import { percentile } from "./frames.ts";

const OAK = { colour: "#8a6034", colour2: "#5a3a1c", period: 0.04 } as const;
const IRON = { colour: "#505058", metal: true, rough: 0.5 } as const;
const CORNERS = [[1, 1], [1, -1], [-1, 1], [-1, -1]] as const;

function timber(at: Vec3, half: Vec3): PropPart {
  const pattern = (["grain_x", "grain_y", "grain_z"] as const)[half.indexOf(Math.max(...half))];
  return { shape: "box", at, half, pattern, ...OAK };
}

function rod(a: Vec3, b: Vec3, r: number): PropPart {
  return { shape: "cylinder", a, b, r, pattern: "grain_y", ...OAK };
}

/** A ladder-back chair with a woven seat. */
const chair = new PropModel({
  id: "chair",
  cell: 1 / 128,
  parts: [
    ...CORNERS.map(([x, z]) => rod([0.2 * x, 0, 0.19 * z], [0.2 * x, z < 0 ? 0.98 : 0.46, 0.19 * z], 0.022)),
    ...[1, -1].map((x) => rod([0.2 * x, 0.18, -0.19], [0.2 * x, 0.18, 0.19], 0.012)),
    ...[1, -1].map((z) => rod([-0.2, 0.25, 0.19 * z], [0.2, 0.25, 0.19 * z], 0.012)),
    ...[0.6, 0.75, 0.9].map((y) => timber([0, y, -0.19], [0.2, 0.035, 0.008])),
    timber([0, 0.43, 0], [0.215, 0.02, 0.205]),
    { shape: "box", at: [0, 0.45, 0], half: [0.18, 0.01, 0.17], colour: "#b89858", pattern: "weave", period: 0.09 },
  ],
});

const table = new PropModel({
  id: "table",
  parts: [
    timber([0, 0.74, 0], [0.7, 0.025, 0.4]),
    ...CORNERS.map(([x, z]) => timber([0.6 * x, 0.36, 0.3 * z], [0.035, 0.36, 0.035])),
  ],
});

const barrel = new PropModel({
  id: "barrel",
  parts: [
    { shape: "ellipsoid", at: [0, 0.42, 0], radii: [0.32, 0.75, 0.32], pattern: "staves", ...OAK, period: 0.1 },
    ...[-0.5, 1.34].map((y): PropPart => ({ shape: "box", at: [0, y, 0], half: [1, 0.5, 1], carve: true })),
    ...[0.15, 0.69].map((y): PropPart => ({ shape: "torus", at: [0, y, 0], R: 0.29, r: 0.022, ...IRON })),
  ],
});

const crate = new PropModel({
  id: "crate",
  parts: [
    { shape: "box", at: [0, 0.25, 0], half: [0.25, 0.25, 0.25], pattern: "staves", ...OAK, period: 0.125 },
    ...CORNERS.map(([x, z]) => timber([0.24 * x, 0.26, 0.24 * z], [0.03, 0.26, 0.03])),
  ],
});

const PROPS = 1000;
const HEROES = 100;

/** Options of {@linkcode createCrowd}. */
export interface CrowdOptions {
  /** The middle of the square that it fills, in metres. */
  readonly centre?: Vec3;
  /** The square's edge; 48 m by default. */
  readonly side?: number;
  /** The height of the ground in metres; that of the centre by default. */
  readonly groundHeight?: (x: number, z: number) => number;
}

/** 1,000 props, and 100 heroes who walk in circles. The function moves the same instances to a time in seconds. */
export function createCrowd(options: CrowdOptions = {}): (seconds: number) => ActorInstance[] {
  const { centre = [0, 0, 0], side = 48, groundHeight = () => centre[1] } = options, random = new Random(4);
  const onGround = (x: number, z: number): Vec3 => [x, groundHeight(x, z), z];
  const anywhere = () => onGround(centre[0] + side * (random.next() - 0.5), centre[2] + side * (random.next() - 0.5));
  const meshes = [chair, table, barrel, crate].map((prop) => prop.mesh()), mesh = buildHero();
  const props = Array.from({ length: PROPS }, (_, i): ActorInstance => ({
    mesh: meshes[i % meshes.length]!,
    position: anywhere(),
    rotation: rotationFromAngles({ yaw: random.between(0, 360) }),
  }));
  const walkers = Array.from({ length: HEROES }, () => ({
    hero: { mesh, position: centre, joints: skeleton.matrices() } as ActorInstance,
    middle: anywhere(),
    radius: random.between(1.5, 4),
    start: random.between(0, 60),
  }));
  const all = [...props, ...walkers.map(({ hero }) => hero)];
  return (seconds) => {
    for (const { hero, middle, radius, start } of walkers) {
      hero.rotation = rotationFromAngles({ yaw: (start + seconds) * WALK_SPEED / radius * 180 / Math.PI });
      const [x, , z] = rotate([-radius, 0, 0], hero.rotation);
      hero.position = onGround(middle[0] + x, middle[2] + z);
      skeleton.matrices(walk.sample(start + seconds), hero.joints);
    }
    return all;
  };
}

function medianMilliseconds(runs: number, work: (run: number) => unknown): number {
  const times = Array.from({ length: runs }, (_, run) => {
    const start = performance.now();
    work(run);
    return performance.now() - start;
  });
  return percentile(times, 0.5);
}

/** Rasterising and meshing from shapes, and posing the crowd for one frame. Each is a median. */
// deno-lint-ignore require-await
export async function benchModels(): Promise<Record<string, number>> {
  const crowdAt = createCrowd();
  return {
    chair_ms: medianMilliseconds(21, () => new ActorMesh(chair.rasterise())),
    hero_ms: medianMilliseconds(7, buildHero),
    crowd_pose_ms: medianMilliseconds(101, (frame) => crowdAt(frame / 60)),
  };
}
