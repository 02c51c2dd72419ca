// From a command line's input and options to the thing that a command draws, measures or converts.
import {
  buildScene,
  type BuiltScene,
  createWorkerPool,
  loadProject,
  type Model,
  type Project,
  propGrid,
  type SceneDefinition,
} from "@coppice/assets";
import { unknownName } from "@coppice/assets/faults";
import type { VoxFile } from "@coppice/assets/vox";
import type { PropModel, VoxelGrid } from "@coppice/model";
import type { Size } from "@coppice/render";
import { CHUNK_VOXELS } from "@coppice/units";
import { type PrimitiveSet, VoxelScene } from "@coppice/voxel";
import type { SavedWorld } from "@coppice/voxel/saves";
import { extname } from "node:path";
import { UsageError } from "./cli/exit.ts";
import type { SubjectOptions } from "./cli/options.ts";
import { clearProgress, progress } from "./cli/progress.ts";
import { ANYWHERE, DEFAULT_SEED } from "./specimen.ts";

/** How far detail reaches outside a still's view, as a share of how far it does inside. */
const UNSEEN_DETAIL = 0.4;
/** The widest picture that a scene's rings take to be in view. */
const WIDEST_ASPECT = 2;
/** About the most steps that stamping a model shows. */
const SLICES = 16;

/** One instance of a model, stamped with its base at the origin. */
export interface ModelSubject {
  readonly kind: "model";
  readonly name: string;
  readonly world: VoxelScene;
  readonly project: Project;
  readonly model: Model;
  readonly seed: number;
}

/** A prop, rasterised. */
export interface PropSubject {
  readonly kind: "prop";
  readonly name: string;
  readonly project: Project;
  readonly prop: PropModel;
  readonly grid: VoxelGrid;
}

/** A scene, built whole or in rings about its camera. */
export interface SceneSubject {
  readonly kind: "scene";
  readonly name: string;
  readonly world: VoxelScene;
  readonly project: Project;
  readonly built: BuiltScene;
}

/** A `.vox` file at its own origin, turned to y up. */
export interface VoxSubject {
  readonly kind: "vox";
  readonly name: string;
  readonly world: VoxelScene;
  readonly file: VoxFile;
}

/** A saved world. */
export interface SaveSubject {
  readonly kind: "save";
  readonly name: string;
  readonly world: VoxelScene;
}

/** What a command works on. */
export type Subject = ModelSubject | PropSubject | SceneSubject | VoxSubject | SaveSubject;

/** How to build a subject. */
export interface BuildOptions extends SubjectOptions {
  /** Whether a project with none of `scene`, `model` and `prop` means its first scene. Otherwise that is bad usage. */
  readonly firstScene?: boolean;
  /** The camera that a scene's rings are built about. */
  readonly camera?: string;
  /** Whether a scene gets the land beyond its size. */
  readonly backdrop?: boolean;
  /** The size of the still picture that a scene is built for, if it is. What lies out of view is then coarser. */
  readonly size?: Size;
  /** Changes a scene before it is built, or throws to refuse it. */
  readonly adjustScene?: (definition: SceneDefinition, project: Project) => Promise<SceneDefinition>;
  /** A save whose edits are laid over a scene. */
  readonly saved?: SavedWorld;
}

/** Loads an input and builds what the options choose. Warnings and progress go to standard error. */
export async function buildSubject(input: string, options: BuildOptions): Promise<Subject> {
  const subject = await chooseSubject(input, options), { kind, name } = subject;
  if (options.camera !== undefined && kind !== "scene") console.error(`warning: ${name} has no cameras to choose from`);
  if (options.seed !== undefined && kind !== "scene" && kind !== "model") {
    console.error(`warning: ${name} is the same for every --seed`);
  }
  return subject;
}

async function chooseSubject(input: string, options: BuildOptions): Promise<Subject> {
  const chosen = (["scene", "model", "prop"] as const).find((key) => options[key] !== undefined);
  const info = await Deno.stat(input).catch(() => undefined);
  const extension = extname(input).toLowerCase();
  if (info ? info.isFile && extension !== ".toml" : [".vox", ".coppice"].includes(extension)) {
    if (chosen) throw new UsageError(`--${chosen} chooses from a project, and ${input} is not one`);
    return await (await import("./subject_file.ts")).readSubjectFile(input, options);
  }
  if (options.project !== undefined) throw new UsageError("--project goes only with a saved world");
  if (!chosen && !options.firstScene) throw new UsageError("choose what to build with --model, --prop or --scene");
  const project = await loadProject(input);
  if (options.model !== undefined) return modelSubject(project, options.model, options.seed);
  if (options.prop !== undefined) return propSubject(project, options.prop);
  return await sceneSubject(project, options);
}

function missing(project: Project, kind: "model" | "prop" | "scene", name: string): RangeError {
  const names = { model: project.library.modelNames(), prop: project.props.keys(), scene: project.scenes.keys() };
  const [actual] = Object.entries(names).find(([other, known]) => other !== kind && [...known].includes(name)) ?? [];
  const fault = actual
    ? `"${name}" is a ${actual}, not a ${kind}; use --${actual}`
    : unknownName(kind, name, names[kind]).message;
  return new RangeError(`in the project "${project.name}", ${fault}`);
}

/** Grows one of a project's models in a world of its own. */
export function modelSubject(project: Project, name: string, seed: number = DEFAULT_SEED): ModelSubject {
  const { library, voxelSize } = project;
  const model = library.model(name);
  if (!model) throw missing(project, "model", name);
  const world = new VoxelScene({ bounds: ANYWHERE, palette: library.palette, voxelSize });
  stampInSlices(world, library.instantiate(model, [0, 0, 0], seed), progress(`Stamping ${model.name}`));
  return { kind: "model", name: model.name, world, project, model, seed };
}

/** Stamps in a few upright slices of whole chunks, so that a large model can show its progress. */
function stampInSlices(world: VoxelScene, prims: PrimitiveSet, show: (done: number, total: number) => void): void {
  const bounds = prims.bounds();
  if (!bounds) return;
  const width = CHUNK_VOXELS * Math.ceil((bounds.max[0] - bounds.min[0] + 1) / (CHUNK_VOXELS * SLICES));
  const first = Math.floor(bounds.min[0] / width), count = Math.ceil(bounds.max[0] / width) - first;
  const { min: [, y0, z0], max: [, y1, z1] } = ANYWHERE;
  for (let i = 0; i < count; i++) {
    world.stamp(prims, { clip: { min: [(first + i) * width, y0, z0], max: [(first + i + 1) * width, y1, z1] } });
    show(i + 1, count);
  }
}

/** Rasterises one of a project's props. */
export function propSubject(project: Project, name: string): PropSubject {
  const entry = project.props.get(name.normalize());
  if (!entry) throw missing(project, "prop", name);
  return { kind: "prop", name: entry.name, project, prop: entry.model, grid: propGrid(entry) };
}

/** Builds one of a project's scenes; by default, the first. */
export async function sceneSubject(project: Project, options: BuildOptions = {}): Promise<SceneSubject> {
  const { scene, seed, camera, backdrop, workers, size, saved } = options;
  const unseenDetail = size && size.width <= WIDEST_ASPECT * size.height ? UNSEEN_DETAIL : undefined;
  const definition = scene === undefined ? [...project.scenes.values()][0] : project.scenes.get(scene.normalize());
  if (!definition && scene !== undefined) throw missing(project, "scene", scene);
  if (!definition) {
    throw new RangeError(`the project "${project.name}" has no scene; add one, or choose a --model or a --prop`);
  }
  const adjusted = await options.adjustScene?.(definition, project) ?? definition;
  const executor = workers === 0 ? undefined : createWorkerPool({ workers });
  const show = progress(`Building ${definition.name}`);
  try {
    const onProgress = ({ done, total }: { done: number; total: number }) => show(done, total);
    const built = await buildScene(project, adjusted, {
      seed,
      saved,
      camera,
      backdrop,
      unseenDetail,
      executor,
      onProgress,
    });
    return { kind: "scene", name: definition.name, world: built.world, project, built };
  } finally {
    clearProgress();
    executor?.close();
  }
}
