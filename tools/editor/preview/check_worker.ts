// The worker that finds faults, so that neither typing nor the picture waits for a whole project to load.
import { checkProject } from "./check.ts";
import type { FromChecker, ToChecker } from "./protocol.ts";
import { TextFiles } from "./text_files.ts";

const files = new TextFiles();

globalThis.onmessage = async ({ data }: MessageEvent<ToChecker>) => {
  const faults: FromChecker = await checkProject(files, data).catch(({ message }: Error) => [
    { file: data.projectFile, line: 1, column: 1, severity: "error", message },
  ]);
  postMessage(faults);
};
