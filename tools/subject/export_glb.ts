// From a command line's input to the bytes of a .glb file.
import { scenePlants } from "@coppice/assets";
import { encodeGlb, type GltfContent } from "@coppice/assets/gltf";
import { progress } from "../cli/progress.ts";
import { type ExportOptions, namedProps, samplerFor, wholeSubject } from "./export_subject.ts";
import type { Subject } from "./subject.ts";

/** Builds the input's subject, and writes it as binary glTF. */
export async function exportGlb(input: string, options: ExportOptions): Promise<Uint8Array> {
  // The plantings stay out of the ground's mesh, and share a mesh for each specimen instead.
  const subject = await wholeSubject(input, options, { plantings: [] });
  using bake = await samplerFor(subject, options);
  const content = { name: subject.name, ...gltfContent(subject) };
  return await encodeGlb(content, { bake, detail: options.detail, onProgress: progress("Baking") });
}

function gltfContent(subject: Subject): GltfContent {
  switch (subject.kind) {
    case "prop":
      return { actors: [{ name: subject.name, mesh: subject.prop.mesh() }] };
    case "body":
      return { actors: [{ name: subject.name, ...subject.body }] };
    case "vox":
      return { vox: { file: subject.file } };
    case "scene": {
      const { project, world, name, built: { definition } } = subject, { plantings } = project.scenes.get(name)!;
      const actors = [...namedProps(subject), ...subject.built.scenery?.all() ?? []];
      return { world, volumes: scenePlants(project, { ...definition, plantings }), actors };
    }
    default:
      return { world: subject.world };
  }
}
