// How a command ends.
import { CommanderError } from "commander";
import { ContentError } from "@coppice/assets/faults";
import { describeError } from "../describe_error.ts";
import { clearProgress } from "./progress.ts";

const BAD_INPUT = 1;
const BAD_USAGE = 2;

/** Thrown for arguments that make no sense together. The command exits with 2. */
export class UsageError extends Error {}

/** Thrown by a command that has already said what is wrong. It exits with 1 and prints nothing more. */
export class AlreadyReported extends Error {}

/** Prints why a command failed, with a stack trace only if `COPPICE_DEBUG` is set, and returns its exit code. */
export function reportFailure(error: unknown): number {
  clearProgress();
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : BAD_USAGE;
  if (error instanceof AlreadyReported) return BAD_INPUT;
  if (debugging()) console.error(error);
  else console.error(error instanceof ContentError ? describeError(error) : `error: ${describeError(error)}`);
  return error instanceof UsageError ? BAD_USAGE : BAD_INPUT;
}

function debugging(): boolean {
  const allowed = Deno.permissions.querySync({ name: "env", variable: "COPPICE_DEBUG" }).state === "granted";
  return allowed && Boolean(Deno.env.get("COPPICE_DEBUG"));
}
