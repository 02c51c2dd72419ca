import { extensionOf } from "@coppice/assets/editing";
import type { ProjectClient } from "../../server/client.ts";
import { PROJECT_FOLDER, STARTER_FOLDER } from "../../server/layout.ts";
import { HttpStatus, isRefusal } from "../../server/refusal.ts";
import { Conflict, isStarterPath, type Store } from "../project/store.ts";

/** Whether the editor holds a file. */
export function isToml(path: string): boolean {
  return extensionOf(path) === ".toml";
}

/** The project and the starter content, through the server. */
export function serverStore(client: ProjectClient<unknown>): Store {
  const guarded = <Result>(path: string, change: Promise<Result>) =>
    change.catch((error) => {
      throw isRefusal(error, HttpStatus.conflict, HttpStatus.notFound) ? new Conflict(path) : error;
    });
  return {
    async list(): Promise<string[]> {
      const files = client.files();
      const [own = [], starter = []] = await Promise.all([files.list(PROJECT_FOLDER), files.list(STARTER_FOLDER)]);
      const paths = [...own.map((path) => path.slice(PROJECT_FOLDER.length + 1)), ...starter.map((path) => `/${path}`)];
      return paths.filter(isToml);
    },
    async read(path) {
      return isStarterPath(path)
        ? { bytes: await client.files().read(path.slice(1)), version: "starter" }
        : await client.read(path);
    },
    write: (path, bytes, expected) => guarded(path, client.write(path, bytes, expected ?? null)),
    remove: (path, expected) => guarded(path, client.remove(path, expected)),
  };
}
