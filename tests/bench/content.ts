// Loading a project of many models, growing one, and editing its file.
import { loadProject, MemoryFiles, TomlDocument } from "@coppice/assets";
import { newProjectFiles } from "../../tools/init/new_project.ts";

const MODELS = 200, INSTANCES = 200, EDITS = 100;

/** Times the content pipeline on the birch of a new project. */
export async function benchContent(): Promise<Record<string, number>> {
  const texts = newProjectFiles("bench"), birch = texts.get("models/birch.toml")!;
  for (let i = 1; i < MODELS; i++) texts.set(`models/${i}.toml`, birch.replace(`"birch"`, `"birch_${i}"`));
  const files = new MemoryFiles(Object.fromEntries(texts)), document = new TomlDocument(birch);

  const start = performance.now();
  const { library } = await loadProject(".", { files });
  const loaded = performance.now();
  for (let seed = 0; seed < INSTANCES; seed++) library.instantiate("birch", [0, 0, 0], seed);
  const grown = performance.now();
  for (let i = 0; i < EDITS; i++) document.set(["part", 0, "alt_size"], i);
  return {
    load_200_models_ms: loaded - start,
    instantiate_birch_ms: (grown - loaded) / INSTANCES,
    document_edit_ms: (performance.now() - grown) / EDITS,
  };
}
