// Where things lie, relative to the page. A static site and the server have the same layout.

/** The project's content. */
export const PROJECT_FOLDER = "project";
/** The starter content. */
export const STARTER_FOLDER = "starter";
/** The stream of changes, which only the server has. */
export const CHANGES = "changes";
/** The {@linkcode SiteInfo}. */
export const INFO_FILE = "site.json";

/** What a page is told about where it runs. */
export interface SiteInfo<Settings = unknown> {
  /** The name of the project file in {@linkcode PROJECT_FOLDER}. */
  readonly projectFile: string;
  /** Whether `coppice` serves it, so that files can be written and changes are announced. */
  readonly live: boolean;
  /** What the command passes to its page. */
  readonly settings: Settings;
}
