import { ContentError, formatFault } from "@coppice/assets/faults";

/** What went wrong, for a user: each fault of some content with its line, or else the error's message. */
export function describeError(error: unknown): string {
  if (error instanceof ContentError) return error.faults.map(formatFault).join("\n");
  return error instanceof Error ? error.message : String(error);
}
