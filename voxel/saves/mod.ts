/**
 * Saved worlds: one checksummed, compressed file that is read by region and updated atomically, by what changed.
 *
 * @module
 */
export { BrowserSaveStore, type BrowserStoreOptions } from "./browser_store.ts";
export { changedError, lockedError, SaveError, type SaveErrorCode } from "./error.ts";
export type { PhysicsSnapshot, SaveExtras } from "./extras.ts";
export type { SavedGenerator } from "./generator.ts";
export { MemorySaveStore } from "./memory_store.ts";
export { FIRST_RECORD, looksLikeSave, SAVE_VERSION } from "./records.ts";
export {
  type EditOptions,
  type LoadedEdits,
  type LoadOptions,
  loadWorld,
  type SavedEdit,
  SavedWorld,
} from "./saved_world.ts";
export {
  type EditSource,
  type FollowedEdits,
  type SaverOptions,
  saveWorld,
  type StreamedWorld,
  WorldSaver,
} from "./saver.ts";
export type { SaveLock, SaveSink, SaveSource, SaveStore } from "./store.ts";
