import assert from "node:assert/strict";
import { loadProject, MemoryFiles } from "@coppice/assets";
import { Physics } from "@coppice/physics";
import { VoxelScene } from "@coppice/voxel";
import { MemorySaveStore, SavedWorld, saveWorld } from "@coppice/voxel/saves";

const FILES = {
  "coppice.toml": `project = { name = "yard", props = ["props.toml"] }`,
  "wedge.obj": "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n",
  "props.toml": `
    [[model]]
    id = "wedge"
    cell = 0.1
    part = [{ shape = "mesh", file = "wedge.obj" }]

    [[model]]
    id = "reed"
    format = 2
    shoot = [{ shape = "stem", length = 0.5, width = 0.05 }]

    [[model]]
    id = "torch"
    part = [{ shape = "cylinder", a = [0, 0, 0], b = [0, 0.5, 0], r = 0.025 }]
    emitter = [{ kind = "fire", at = [0, 0.48, 0], size = 0.14 }]
  `,
};

Deno.test("a saved prop keeps its mesh parts, shoots and emitters, with or without its project", async () => {
  const { props } = await loadProject("coppice.toml", { files: new MemoryFiles(FILES) });
  const world = new VoxelScene({ bounds: { min: [0, 0, 0], max: [64, 64, 64] } }), store = new MemorySaveStore();
  const looks = ({ bodies, actors }: Physics) => [
    [...bodies].map(({ mass }) => mass),
    actors.map((
      { mesh },
    ) => [mesh.bounds, (mesh.emitters ?? []).map(({ kind, position, size }) => [kind, position, size])]),
  ];
  using physics = await Physics.create(world);
  for (const { model } of props.values()) physics.add(model, { fixed: true });
  await saveWorld(store, world, { physics });

  await using saved = await SavedWorld.open(store);
  using restored = await Physics.create(world);
  await restored.restore(saved);
  assert.deepEqual(looks(restored), looks(physics));
  await restored.restore(saved, { props });
  assert.ok(restored.actors.every(({ mesh }, i) => mesh === physics.actors[i]!.mesh));
});
