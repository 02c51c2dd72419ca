/** What it takes to generate the parts of a streamed world that were never edited. */
export interface SavedGenerator {
  /** Whatever the program needs to set its generator up again, such as a scene's name and a seed. Stored as JSON. */
  readonly description: unknown;
  /** A digest of the content that the generator draws on. It differs if the same description would give other voxels. */
  readonly fingerprint: string;
}
