import { type Box, boxIntersection, coarseBox, forEachCell, lerp, type Vec3, type VoxelScene } from "@coppice/voxel";
import { cubeAt, grown, perAxis, scaled } from "@coppice/voxel/internal";
import { contains, touches } from "../boxes.ts";
import { holdsAny, kindsOf } from "../kinds.ts";
import { colliderCell, type ColliderMesh, meshCollider } from "../shapes/collider_mesh.ts";
import { thinned } from "../shapes/thinning.ts";
import { finish, type Work } from "../work.ts";
import { type Felling, givesWay, type Growth, growthIn } from "./growth.ts";
import { type Collider, Group } from "./rapier.ts";
import type { Space } from "./space.ts";

/** Cells along the edge of a tile. */
const TILE_CELLS = 8;
/** Two frictions combine as the lesser, so this leaves a body's own to count. */
const GROUND_FRICTION = 100;

/** How far a collider may stray from its mesh to save triangles, as a share of a cell: 4 mm at most, by default. */
const THINNING = 1 / 32;
/** The share by which a flat triangle is enlarged, which is enough to part its corners in single precision. */
const PARTING = 1e-4;

export interface GroundSettings {
  readonly colliderVoxels: number | undefined;
  /** Is told of each collider that is built. */
  readonly onBuilt: () => void;
}

/** A surface as Rapier takes it, about an origin in metres. */
interface Triangles {
  readonly origin: Vec3;
  readonly arrays: [vertices: Float32Array, indices: Uint32Array];
}

/** A cube of the world. */
export interface Tile {
  /** In voxels. */
  readonly box: Box;
  /** The same in metres. */
  readonly bounds: Box;
  /** Absent where there is no surface. */
  collider?: Collider;
  /** False while only felled trees, which pass through it, have come near; and from an edit until something that moves does. */
  built: boolean;
  used: boolean;
  growth?: Growth;
  wet?: boolean;
  /** Its surface, if that is being made ahead of its collider. An edit takes this away. */
  ahead?: { triangles?: Triangles };
}

/** The world's colliders, in tiles that are built when something comes near and kept until it has gone. */
export class Ground {
  readonly scene: VoxelScene;
  /** The edge of a tile, in metres. */
  readonly tileSize: number;
  readonly #onBuilt: () => void;
  readonly #space: Space;
  readonly #cell: number;
  readonly #tiles = new Map<string, Tile>();
  readonly #byHandle = new Map<number, Tile>();
  /** The tiles last listed for each part of each body, and the voxels that they were listed for. */
  #listed = new WeakMap<object, { readonly box: Box; readonly tiles: readonly Tile[] }[]>();

  constructor(space: Space, scene: VoxelScene, { colliderVoxels, onBuilt }: GroundSettings) {
    this.scene = scene;
    this.#space = space;
    this.#cell = colliderCell(scene.world.voxelSize, colliderVoxels);
    this.#onBuilt = onBuilt;
    this.tileSize = this.#cell * TILE_CELLS * scene.world.voxelSize;
  }

  /** How many colliders there are now. */
  get size(): number {
    return [...this.#tiles.values()].filter((tile) => tile.collider).length;
  }

  /** Makes sure of the colliders in a box of metres, and shows each to `visit`. */
  cover(box: Box, visit?: (collider: Collider) => void): void {
    for (const tile of this.tilesIn(box)) {
      const collider = this.solidify(tile);
      if (collider) visit?.(collider);
    }
  }

  /** Makes the surface that `coverSome` will need next. It leaves Rapier alone, so anything may happen in its pauses. */
  *prepareSome(box: Box, felling: Felling | undefined): Work {
    const tile = this.#unsettledIn(box, felling);
    if (!tile || (felling && this.#givesWay(tile, felling))) return;
    const ahead: Tile["ahead"] = tile.ahead = {};
    ahead.triangles = yield* this.#triangulate(tile.box);
    yield;
  }

  /** Looks into at most one more tile in a box of metres, and returns whether there was one. */
  coverSome(box: Box, felling: Felling | undefined): boolean {
    const tile = this.#unsettledIn(box, felling);
    if (tile) this.solidify(tile, felling);
    return tile !== undefined;
  }

  /** The tiles in a box of metres, built or not. They are kept until the next `dropUnused` but one. */
  tilesIn(box: Box): Tile[] {
    return this.#tilesOver(scaled(box, 1 / this.scene.world.voxelSize));
  }

  /** As `tilesIn`, perhaps with a few more. A body stays among the same tiles for many steps, so they are remembered. */
  tilesRound(body: object, part: number, box: Box): readonly Tile[] {
    const voxels = scaled(box, 1 / this.scene.world.voxelSize),
      parts = this.#listed.get(body) ?? [],
      last = parts[part];
    if (last && contains(last.box, voxels)) return last.tiles;
    const edge = this.#cell * TILE_CELLS, whole = scaled(coarseBox(voxels, edge), edge), tiles = this.#tilesOver(whole);
    parts[part] = { box: whole, tiles };
    this.#listed.set(body, parts);
    return tiles;
  }

  isWet(tile: Tile): boolean {
    return tile.wet ??= holdsAny(this.scene.world, tile.box, kindsOf(this.scene.palette).water);
  }

  /** Makes sure of a tile's collider, unless it is wanted only for a felled tree that would pass through it. */
  solidify(tile: Tile, felling?: Felling): Collider | undefined {
    if (tile.built || (felling && this.#givesWay(tile, felling))) return tile.collider;
    tile.built = true;
    this.#removeCollider(tile);
    const triangles = tile.ahead?.triangles ?? finish(this.#triangulate(tile.box));
    tile.ahead = undefined;
    tile.collider = triangles && this.#build(triangles);
    if (tile.collider) this.#byHandle.set(tile.collider.handle, tile);
    return tile.collider;
  }

  /** Whether a collider is a tile that a felled tree passes through. */
  letsThrough(handle: number, felling: Felling): boolean {
    const tile = this.#byHandle.get(handle);
    return tile !== undefined && this.#givesWay(tile, felling);
  }

  /**
   * Marks the tiles that depend on a box of voxels, and returns the box, in metres, in which their surface may now differ. They keep
   * their colliders until they are built again, because Rapier wakes all that lies on one that is removed.
   */
  invalidate(voxels: Box): Box {
    const reach = grown(voxels, this.#cell - 0.5);
    this.#listed = new WeakMap();
    for (const tile of this.#tiles.values()) {
      if (touches(tile.box, reach)) tile.built = false, tile.growth = tile.wet = tile.ahead = undefined;
    }
    return scaled(grown(voxels, this.#cell), this.scene.world.voxelSize);
  }

  /** Drops the tiles that nothing has covered since the last call. */
  dropUnused(): void {
    this.#drop(({ used }) => !used);
    for (const tile of this.#tiles.values()) tile.used = false;
  }

  clear(): void {
    this.#drop(() => true);
  }

  /** Puts the colliders back in their places after the origin has moved. */
  followOrigin(): void {
    for (const { bounds, collider } of this.#tiles.values()) collider?.setTranslation(this.#space.toLocal(bounds.min));
  }

  /** The tiles that overlap a box of voxels, where the world holds anything. */
  #tilesOver(box: Box): Tile[] {
    const occupied = this.scene.world.occupiedBounds(), voxels = occupied && boxIntersection(box, occupied);
    const edge = this.#cell * TILE_CELLS, tiles: Tile[] = [];
    if (!voxels) return tiles;
    forEachCell(coarseBox(voxels, edge), (x, y, z) => {
      const key = `${x},${y},${z}`;
      let tile = this.#tiles.get(key);
      if (!tile) {
        const box = scaled(cubeAt([x, y, z], 1), edge), bounds = scaled(box, this.scene.world.voxelSize);
        this.#tiles.set(key, tile = { box, bounds, built: false, used: true });
      }
      tile.used = true;
      tiles.push(tile);
    });
    return tiles;
  }

  #unsettledIn(box: Box, felling: Felling | undefined): Tile | undefined {
    return this.tilesIn(box).find((tile) => !tile.built && !(felling && tile.growth && this.#givesWay(tile, felling)));
  }

  #givesWay(tile: Tile, felling: Felling): boolean {
    return givesWay(tile.growth ??= growthIn(this.scene, tile.box), tile.bounds, felling);
  }

  *#triangulate(box: Box): Work<Triangles | undefined> {
    const mesh = yield* meshCollider(this.scene, box, { cellVoxels: this.#cell });
    if (!mesh) return undefined;
    const arrays = partFlatFaces(thinned(mesh, THINNING * this.#cell * this.scene.world.voxelSize));
    return { origin: mesh.origin, arrays };
  }

  #build({ origin, arrays }: Triangles): Collider {
    const { rapier, world } = this.#space, { x, y, z } = this.#space.toLocal(origin);
    // Rapier stops a fast body at the first triangle in its way. Unless it knows which side of them is outside, that
    // includes each one that the body only slides onto.
    const { FIX_INTERNAL_EDGES, ORIENTED } = rapier.TriMeshFlags;
    const description = rapier.ColliderDesc.trimesh(...arrays, FIX_INTERNAL_EDGES | ORIENTED);
    this.#onBuilt();
    return world.createCollider(
      description.setTranslation(x, y, z).setFriction(GROUND_FRICTION).setCollisionGroups(Group.firm),
    );
  }

  /** Drops some tiles. Bodies then list theirs afresh, which also marks those as used. */
  #drop(isDropped: (tile: Tile) => boolean): void {
    this.#listed = new WeakMap();
    for (const [key, tile] of this.#tiles) {
      if (!isDropped(tile)) continue;
      this.#tiles.delete(key);
      this.#removeCollider(tile);
    }
  }

  #removeCollider(tile: Tile): void {
    if (!tile.collider) return;
    this.#byHandle.delete(tile.collider.handle);
    this.#space.world.removeCollider(tile.collider, false);
    tile.collider = undefined;
  }
}

/**
 * Rapier bends a contact's normal to within the creases round its triangle, so that nothing catches on an inner edge.
 * But it lets a sharp crease on one edge count for the others, and a box that overhangs a ledge then trips on every
 * seam. So each flat triangle is parted from its neighbours, and can only push straight out. They overlap a little, as a
 * ball that lands on the finest crack meets neither side.
 */
function partFlatFaces(mesh: ColliderMesh): Triangles["arrays"] {
  const vertices = [...mesh.vertices], indices = mesh.indices.slice();
  for (let at = 0; at < indices.length; at += 3) {
    const corner = (i: number) => perAxis((axis) => vertices[3 * indices[at + i]! + axis]!);
    const a = corner(0), b = corner(1), c = corner(2);
    if (!a.some((value, axis) => value === b[axis] && value === c[axis])) continue;
    const middle = lerp(a, lerp(b, c, 0.5), 2 / 3);
    [a, b, c].forEach((point, i) => indices[at + i] = vertices.push(...lerp(point, middle, -PARTING)) / 3 - 1);
  }
  return [Float32Array.from(vertices), indices];
}
