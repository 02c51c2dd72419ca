import { loadRapier } from "./bodies/rapier.ts";
import { rehearse } from "./rehearsal.ts";
import { loadThinning } from "./shapes/thinning.ts";

/** Loads all that a `Physics` needs, and warms it. Only the first call takes any time. */
export async function loadEngine(): Promise<void> {
  const [rapier] = await Promise.all([loadRapier(), loadThinning()]);
  rehearse(rapier);
}
