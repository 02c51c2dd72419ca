// Shrinks what the examples and the manual ask for, so that all of them can run in a test.
import { TomlDocument } from "@coppice/assets";
import { type Image, Renderer, type Size } from "@coppice/render";
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { filesUnder, ROOT } from "../../scripts/workspace.ts";

const PICTURE_PIXELS = 48;
const SCENE = { size: 6, backdrop: 16, detail: 2 };

/** Copies `examples` into a folder, with each scene cut down to a few metres. */
export function copyTinyExamples(folder: string): void {
  cpSync(join(ROOT, "examples"), join(folder, "examples"), { recursive: true });
  for (const path of filesUnder("examples").filter((path) => /\/scenes\/.*\.toml$/.test(path))) {
    const document = new TomlDocument(Deno.readFileSync(join(folder, path)), path);
    const voxelSize = new TomlDocument(Deno.readFileSync(join(folder, path, "../../coppice.toml")))
      .get(["project", "voxel_size"]) as number | undefined;
    const scale = Math.max(1, 64 * (voxelSize ?? 0));
    for (const [key, metres] of Object.entries(SCENE)) {
      if (document.get(["scene", key]) !== undefined) document.set(["scene", key], metres * scale);
    }
    Deno.writeFileSync(join(folder, path), document.toBytes());
  }
}

/**
 * From now on, every renderer of this process is the same one, whose shaders are compiled once. It draws each still
 * small, with one sample, fails if that is blank, and stretches it to the size that was asked for.
 */
export async function shareTinyRenderer(): Promise<void> {
  const renderer = await Renderer.create(), draw = renderer.renderImage.bind(renderer);
  // Deno keeps this from the first time that it is read, and cannot read it once the adapter has been collected.
  void renderer.device.adapterInfo;
  renderer.destroy = () => renderer.resetWorld();
  renderer.renderImage = async (stage, camera, { width, height }) => {
    const small = (pixels: number) => Math.ceil(pixels * Math.min(1, PICTURE_PIXELS / Math.max(width, height)));
    const image = await draw(stage, camera, { width: small(width), height: small(height), samples: 1 });
    assert.ok(new Set(image.data).size > 16, "the picture is blank");
    return stretch(image, { width, height });
  };
  Renderer.create = () => {
    renderer.resetWorld();
    return Promise.resolve(renderer);
  };
}

function stretch(image: Image, { width, height }: Size): Image {
  const from = new Uint32Array(image.data.slice().buffer), to = new Uint32Array(width * height);
  for (let y = 0; y < height; y++) {
    const row = Math.floor(y * image.height / height) * image.width;
    for (let x = 0; x < width; x++) to[y * width + x] = from[row + Math.floor(x * image.width / width)]!;
  }
  return { width, height, data: new Uint8Array(to.buffer) };
}
