// A woodcutter: seven grids at three cell sizes, as one skinned mesh.
import { ActorMesh } from "@coppice/model";
import { add } from "@coppice/voxel";
import { buildBody } from "./body.ts";
import { axe, lantern } from "./gear.ts";
import { buildBraid, buildEye, buildHead } from "./head.ts";
import { HEAD_CENTRE, pivot, skeleton } from "./skeleton.ts";

export { HEAD_CENTRE, skeleton } from "./skeleton.ts";
export { walk, WALK_SPEED } from "./walk.ts";

export function buildHero(): ActorMesh {
  const onHead = { joint: skeleton.index("head"), position: HEAD_CENTRE };
  return new ActorMesh([
    buildBody(),
    { grid: buildHead(), ...onHead },
    { grid: buildEye(1), ...onHead },
    { grid: buildEye(-1), ...onHead },
    { grid: buildBraid(), position: HEAD_CENTRE },
    {
      grid: axe.rasterise(),
      joint: skeleton.index("right wrist"),
      position: add(pivot("right wrist"), [0, -0.065, 0]),
    },
    { grid: lantern.rasterise(), joint: skeleton.index("lantern"), position: pivot("lantern") },
  ]);
}
