// Prints the hashes of the version that is being released: of all in its project and the starter that no other release pins.
import { loadProject, type Project, starterUrl } from "@coppice/assets";
import { PACKAGES } from "../../scripts/workspace.ts";
import { type Build, measureScene } from "./_measure.ts";
import { frozenProject, hashesOf, MEASURES, type Pinned, SUFFIXES, type Table } from "./_records.ts";

const suffix = `-${PACKAGES[0]!.version}`, earlier = SUFFIXES.filter((each) => each !== suffix).map(hashesOf);

async function pin(which: "starter" | "frozen", project: Project): Promise<Pinned> {
  const { library, props } = project, models = library.modelNames(), pinned: Pinned = {};
  const names = {
    voxelTypes: library.voxelTypeNames(),
    models,
    fingerprints: models,
    props: [...props.keys()],
    ...which === "frozen" && { fitted: models },
  };
  for (const [table, all] of Object.entries(names) as [Table, string[]][]) {
    const hashes: Record<string, string> = pinned[table] = {};
    for (const name of all.toSorted()) {
      if (!earlier.some((record) => record[which][table]?.[name])) hashes[name] = await MEASURES[table](project, name);
    }
  }
  return pinned;
}

/** Each new scene is built whole, and then streamed with another seed and voxel size. */
function buildsOf({ scenes }: Project): Build[] {
  const known = earlier.flatMap(({ frozen }) => frozen.scenes!.map(({ build }) => build.scene));
  return [...scenes.values()].filter(({ name }) => !known.includes(name)).flatMap(({ name: scene, size }) => {
    const reach = size[0] / 2;
    return [{ scene, reach }, { scene, stream: true, seed: 7, voxelSize: 0.05, reach }];
  });
}

const project = await frozenProject(suffix), scenes = [];
const starter = await pin("starter", await loadProject(starterUrl())), frozen = await pin("frozen", project);
for (const build of buildsOf(project)) scenes.push({ build, expected: await measureScene(project, build) });
console.log(JSON.stringify({ starter, frozen: { ...frozen, scenes } }, null, 2));
