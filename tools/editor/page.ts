import { type PageSources, SCENE_WORKER } from "../server/bundle.ts";

const source = (path: string) => new URL(path, import.meta.url);

/** What the editor's page is bundled from. */
export const PAGE: PageSources = {
  html: source("./page/index.html"),
  entries: {
    main: source("./page/main.ts"),
    style: source("./page/style/editor.css"),
    studio_worker: source("./preview/studio_worker.ts"),
    check_worker: source("./preview/check_worker.ts"),
    scene_worker: SCENE_WORKER,
  },
};
