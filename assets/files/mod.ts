// Where content is read from.
export { defaultFiles, toPath } from "./default.ts";
export { FileError, type Files } from "./files.ts";
export { HttpFiles, INDEX_FILE, makeIndex } from "./http.ts";
export { MemoryFiles } from "./memory.ts";
export { baseName, extensionOf, folderOf, joinPath } from "./paths.ts";
