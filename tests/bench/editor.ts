// From a keystroke in the editor to its picture, through the code that the preview's worker runs.
import { starterUrl } from "@coppice/assets";
import { DiskFiles } from "@coppice/assets/disk";
import { fileURLToPath } from "node:url";
import { Builder } from "../../tools/editor/preview/builder.ts";
import { Painter, type Screen } from "../../tools/editor/preview/painter.ts";
import type { FromStudio } from "../../tools/editor/preview/protocol.ts";
import { Studio } from "../../tools/editor/preview/studio.ts";
import { Catalogue } from "../../tools/editor/project/catalogue.ts";
import { layOut } from "../../tools/editor/form/layout.ts";
import { edited } from "../../tools/editor/text/sections.ts";
import { percentile } from "./frames.ts";

const SIZE = { width: 960, height: 540 };
/** The first edits of a model compile its shaders and warm the code up, and are left out. */
const WARM_UP = 2, EDITS = 7;
/** A tree of the middling size, and the largest. */
const MODELS = { rowan: "models/trees/rowan.toml", oak: "models/trees/oak.toml" };

/** The median times from new text to its voxels, and to the end of its first frame on the GPU. */
export async function benchEditor(): Promise<Record<string, number>> {
  const files = await starterTexts(), painter = new Painter(textureScreen()), figures: Record<string, number> = {};
  let catalogue = new Catalogue("coppice.toml", files), listen: (message: FromStudio) => void, id = 0;
  const studio = new Studio(new Builder({ projectFile: "coppice.toml" }), painter, (message) => listen(message));
  studio.receive({ is: "resize", size: SIZE });
  studio.receive({ is: "texts", texts: [...files].map(([path, { text }]) => [path, text]) });

  for (const [name, path] of Object.entries(MODELS)) {
    const built: number[] = [], drawn: number[] = [];
    for (let edit = 0; edit < WARM_UP + EDITS; edit++) {
      const text = edited(files.get(path)!.text, (document) => document.set(["part", 0, "bend"], edit));
      const start = performance.now(), done = Promise.withResolvers<void>();
      listen = (message) => {
        if (message.is === "refused" || message.is === "broken") done.reject(new Error(message.message));
        else if (message.is === "built") built[edit] = performance.now() - start;
        else if (message.is === "drawn" && message.id === id) done.resolve();
      };
      // What the page does before it asks for a picture.
      catalogue = new Catalogue("coppice.toml", files.set(path, { text }), catalogue);
      layOut({ kind: "models", table: catalogue.sources.get(path)!.table, at: [], focus: ["part", 0] });
      studio.receive({ is: "texts", texts: [[path, text]] });
      studio.receive({
        is: "show",
        id: ++id,
        request: { kind: "models", path, at: [], identity: name, copies: 1, figure: true },
      });
      await done.promise;
      drawn[edit] = performance.now() - start;
    }
    figures[`editor_${name}_voxels_ms`] = percentile(built.slice(WARM_UP), 0.5);
    figures[`editor_${name}_preview_ms`] = percentile(drawn.slice(WARM_UP), 0.5);
  }
  await studio.idle();
  painter.close();
  return figures;
}

async function starterTexts(): Promise<Map<string, { text: string }>> {
  const folder = fileURLToPath(starterUrl()), paths = (await new DiskFiles().list(folder))!;
  const texts = paths.filter((path) => path.endsWith(".toml")).map((path) =>
    [path.slice(folder.length), { text: Deno.readTextFileSync(path) }] as const
  );
  return new Map(texts);
}

function textureScreen(): Screen {
  let texture: GPUTexture | undefined;
  return {
    texture(device, size): GPUTexture {
      if (texture?.width === size.width && texture.height === size.height) return texture;
      texture?.destroy();
      return texture = device.createTexture({ size, format: "rgba8unorm", usage: GPUTextureUsage.RENDER_ATTACHMENT });
    },
    take: () => undefined,
  };
}
