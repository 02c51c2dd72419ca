// The nodes of a file, and the meshes that they share.
import { type ActorMesh, JOINT_FLOATS, type Skeleton } from "@coppice/model";
import { TexturedMesh } from "@coppice/model/textured-mesh";
import { checkVoxelSize, voxelSize as defaultVoxelSize } from "@coppice/units";
import { NO_ROTATION, type Quat, scale, type Vec3, Volume, type VoxelPalette, type VoxelWorld } from "@coppice/voxel";
import { positive } from "@coppice/voxel/internal";
import type { Mesh, Node, Scene } from "@gltf-transform/core";
import { checkDetail, coarseScene } from "../bake/detail.ts";
import { lookOfSurface } from "../vox/look.ts";
import { FRAMES_PER_SECOND, visibleInstances, type VoxFile, voxFrame, voxFrameCount } from "../vox/vox_file.ts";
import { Baking } from "./baking.ts";
import type { GlbOptions, GltfActor, GltfVolume, GltfVox } from "./content.ts";
import { GLTF_LIMITS } from "./limits.ts";
import { PartWriter } from "./parts.ts";
import { byColumns, looseJoints, Rig, unitQuat } from "./rig.ts";
import { FaceLooks, TriangleBudget, triangulate, worldQuads } from "./surface.ts";
import { modelWorld, objectMatrix, voxLooks, voxObjects } from "./vox_objects.ts";
import { GlbWriter } from "./writer.ts";

/** A mesh that is counted but not yet built, and the nodes that will show it. */
interface SharedMesh {
  readonly nodes: Node[];
  build(): MeshPart[] | Promise<MeshPart[]>;
}

/** A mesh, and where its origin lies in the node that shows it, in metres. */
interface MeshPart {
  readonly mesh: Mesh | null;
  readonly offset: Vec3;
}

/** Places nodes as they come, and builds their meshes at the end. */
export class Layout {
  readonly #writer = new GlbWriter();
  readonly #parts = new PartWriter(this.#writer);
  readonly #scene: Scene;
  readonly #detail: number;
  readonly #baking: Baking | undefined;
  readonly #budget: TriangleBudget;
  readonly #looks = new Map<VoxelPalette, FaceLooks>();
  /** By what they are made from, then by cell size. */
  readonly #meshes = new Map<object, Map<number, SharedMesh>>();
  #objects = 0;

  constructor(name: string, options: GlbOptions) {
    const { document } = this.#writer;
    this.#scene = document.createScene(name);
    this.#budget = new TriangleBudget(options.maxTriangles ?? GLTF_LIMITS.triangles);
    this.#detail = checkDetail(options.detail);
    this.#baking = options.bake && new Baking(options.bake, options);
    document.getRoot().setDefaultScene(this.#scene);
  }

  /** Counts objects that are to come, and throws a `RangeError` if they are too many. */
  expect(objects: number): void {
    if ((this.#objects += objects) <= GLTF_LIMITS.objects) return;
    throw new RangeError(`Cannot export ${this.#objects} objects to glTF: the limit is ${GLTF_LIMITS.objects}`);
  }

  addVolume({ name = "volume", scene, cellVoxels = 1, position, rotation }: GltfVolume): void {
    const { world, palette } = scene, cellSize = cellVoxels * world.voxelSize;
    if (!(cellSize > 0 && cellSize < Infinity)) {
      throw new RangeError(`Cannot export "${name}" with cellVoxels ${cellVoxels}`);
    }
    this.#share(scene, cellSize, this.#node(name, position, rotation), () => {
      const coarse = coarseScene(scene, this.#detail), wider = 2 ** this.#detail;
      if (this.#baking) {
        const bake = this.#baking.add(name, new Volume(coarse, { cellVoxels: cellVoxels * wider }), this.#budget);
        return () => bake(this.#writer, this.#parts);
      }
      const looks = memo(this.#looks, palette, () => FaceLooks.ofPalette(palette));
      return this.#meshWorld(name, coarse.world, looks, cellSize * wider);
    });
  }

  /** What is animated gets a node for each frame in which anything changes, and is scaled to nothing outside it. */
  addVox({ file, voxelSize: given, framesPerSecond = FRAMES_PER_SECOND }: GltfVox): void {
    const looks = voxLooks(file), voxelSize = checkVoxelSize(given ?? defaultVoxelSize());
    const add = (still: VoxFile, parent: Node | Scene): void =>
      voxObjects(still).forEach((object, i) => {
        const name = object.name || `object_${i}`, { model } = object, cellSize = voxelSize * 2 ** this.#detail;
        const node = this.#writer.document.createNode(name).setMatrix(objectMatrix(object, voxelSize));
        parent.addChild(node);
        this.#share(model, voxelSize, node, () =>
          this.#meshWorld(name, modelWorld(model, this.#detail), looks, cellSize));
      });
    const { fixed = [], moving = [] } = Object.groupBy(
      visibleInstances(file),
      (it) => it.keyframes?.length ? "moving" : "fixed",
    );
    const changes = new Set(moving.flatMap(({ keyframes }) => keyframes!.map(({ frame }) => frame)));
    const starts = [0, ...changes].sort((a, b) => a - b);
    this.expect(fixed.length + moving.length * starts.length);
    add({ ...file, instances: fixed }, this.#scene);
    if (moving.length === 0) return;

    positive("export a .vox file", "framesPerSecond", framesPerSecond);
    const animation = this.#writer.document.createAnimation("frames"), end = voxFrameCount(file);
    starts.forEach((start, i) => {
      const shown = new Map([[0, 0], [start, 1], [starts[i + 1] ?? end, 0], [end, Number(i === starts.length - 1)]]);
      const sizes = [...shown.values()].map((size): [number, number, number] => [size, size, size]);
      const node = this.#node(`frame_${start}`).setScale(sizes[0]!);
      const times = Float32Array.from(shown.keys(), (frame) => frame / framesPerSecond);
      this.#writer.drive(animation, node, "scale", times, sizes, "STEP");
      add(voxFrame({ ...file, instances: moving }, start), node);
    });
  }

  addActor(actor: GltfActor & { name: string }, prefixClips: boolean): void {
    const { name, mesh, joints = mesh.restJoints, clips = {}, scale: size = 1 } = actor, skeleton = skeletonOf(actor);
    if (!(size > 0 && size < Infinity)) {
      throw new RangeError(`Cannot export "${name}" at scale ${size}: it must be above 0`);
    }
    const root = this.#node(name, actor.position, actor.rotation).setScale([size, size, size]);
    let holder = root;
    if (skeleton) {
      const rig = new Rig(this.#writer, root, skeleton, joints);
      for (const [title, clip] of Object.entries(clips)) rig.animate(prefixClips ? `${name}/${title}` : title, clip);
      holder = this.#writer.document.createNode(`${name}_mesh`);
      // A skinned mesh is placed by its joints alone, so its own node stays at the top. A rigid one rides on the first.
      if (mesh.jointCount > 0) this.#scene.addChild(holder.setSkin(rig.skin(name)));
      else rig.nodes[0]!.addChild(holder.setMatrix(byColumns(rig.unbind(0))));
    }
    this.#share(mesh, 1, holder, () => this.#meshActor(name, mesh));
  }

  async finish(): Promise<Uint8Array> {
    for (const { nodes, build } of [...this.#meshes.values()].flatMap((bySize) => [...bySize.values()])) {
      for (const part of await build()) for (const node of nodes) this.#show(part, node);
    }
    // A glTF scene cannot have no nodes.
    if (this.#scene.listChildren().length === 0) this.#node("empty");
    return await this.#writer.finish();
  }

  /** Vertices are single precision, but a node's translation is written in full, so that is what carries a distance. */
  #show({ mesh, offset }: MeshPart, node: Node): void {
    if (offset.every((metres) => metres === 0)) node.setMesh(mesh);
    else {
      const child = this.#writer.document.createNode(`${node.getName()}_${node.listChildren().length}`);
      node.addChild(child.setTranslation([...offset]).setMesh(mesh));
    }
  }

  #node(name: string, position: Vec3 = [0, 0, 0], rotation: Quat = NO_ROTATION): Node {
    if (!position.every(Number.isFinite)) throw new RangeError(`Cannot export "${name}" at (${position})`);
    const node = this.#writer.document.createNode(name).setTranslation([...position]).setRotation(unitQuat(rotation));
    this.#scene.addChild(node);
    return node;
  }

  #share(source: object, cellSize: number, node: Node, prepare: () => SharedMesh["build"]): void {
    const bySize = memo(this.#meshes, source, () => new Map<number, SharedMesh>());
    memo(bySize, cellSize, () => ({ nodes: [], build: prepare() })).nodes.push(node);
  }

  #meshWorld(name: string, world: VoxelWorld, looks: FaceLooks, cellSize: number): SharedMesh["build"] {
    const regions = worldQuads(world, looks, this.#budget);
    return () =>
      regions.map(({ origin, blocks }) => ({
        mesh: this.#writer.mesh(name, triangulate(blocks, cellSize), looks.looks),
        offset: scale(origin, cellSize),
      }));
  }

  #meshActor(name: string, mesh: ActorMesh): SharedMesh["build"] {
    const geometry = mesh.geometry(Math.min(this.#detail, mesh.levelCells.length - 1));
    const normals = mesh.smooth ? geometry.shadingNormals : geometry.normals;
    this.#budget.spend(geometry.indices.length / 3);
    const build = (): Mesh | null => {
      if (!(mesh instanceof TexturedMesh && mesh.parts.length > 0)) {
        const built = this.#writer.mesh(name, { ...geometry, normals }, mesh.surfaces.map(lookOfSurface));
        for (const primitive of mesh.thin && built?.listPrimitives() || []) {
          primitive.setMaterial(primitive.getMaterial()!.clone().setDoubleSided(true));
        }
        return built;
      }
      const built = this.#writer.document.createMesh(name);
      for (const part of mesh.parts) built.addPrimitive(this.#parts.primitive(part, mesh.jointCount > 0));
      return built;
    };
    return () => [{ mesh: build(), offset: [0, 0, 0] }];
  }
}

/** The skeleton to export an actor with, if it needs one. */
function skeletonOf({ name, mesh, joints, clips = {}, skeleton: given }: GltfActor): Skeleton | undefined {
  const refusal = (reason: string) => new RangeError(`Cannot export "${name}": ${reason}`);
  if (!given && Object.keys(clips).length > 0) throw refusal("it has clips but no skeleton");
  const skeleton = given ?? (mesh.jointCount > 0 ? looseJoints(mesh.jointCount) : undefined);
  if (!skeleton) return undefined;
  const count = skeleton.joints.length;
  if (count < mesh.jointCount) {
    throw refusal(`its mesh rides on ${mesh.jointCount} joints, but its skeleton has ${count}`);
  }
  if (joints && joints.length < count * JOINT_FLOATS) {
    throw refusal(`it has ${count} joints, but its pose has ${joints.length / JOINT_FLOATS}`);
  }
  return skeleton;
}

function memo<K, V>(map: Map<K, V>, key: K, make: () => V): V {
  if (!map.has(key)) map.set(key, make());
  return map.get(key)!;
}
