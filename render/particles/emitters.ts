// The emitters of a stage: its own, and those that its props carry.
import type { ActorInstance, ActorMesh } from "@coppice/model";
import type { Emitter, EmitterMoment } from "@coppice/model/particles";
import type { Frame, Pass } from "../frame.ts";
import { BREEZE, NONE, type Stage } from "../stage.ts";

/** Whether a stage has particles, or says that it will. */
export function hasParticles({ particles, emitters, actors, scenery }: Stage): boolean {
  const carries = ({ emitters }: ActorMesh) => emitters?.length;
  return Boolean(
    particles || emitters?.length || actors?.some(carriesEmitters) || scenery?.meshes().some(carries),
  );
}

/** Whether a frame has any emitter. */
export function hasEmitters({ stage, actors }: Frame): boolean {
  return Boolean(stage.emitters?.length) || actors.some(carriesEmitters);
}

function carriesEmitters({ mesh }: ActorInstance): boolean {
  return Boolean(mesh.emitters?.length);
}

/** Calls `visit` for each emitter of a frame, with when and where it is seen. */
export function eachEmitter(
  { stage, actors, eye }: Frame,
  visit: (emitter: Emitter, moment: EmitterMoment) => void,
): void {
  const { emitters = NONE, time = 0, wind = BREEZE } = stage;
  for (const emitter of emitters) visit(emitter, { time, wind, eye });
  for (let i = 0, seed = 0; i < actors.length; i++) {
    const carrier = actors[i]!, carried = carrier.mesh.emitters;
    if (!carried?.length) continue;
    seed++;
    for (const emitter of carried) visit(emitter, { time, wind, eye, carrier, seed });
  }
}

/** Adds the emitters' lamps to a frame's. */
export const emitterLampsPass: Pass = {
  recipes: () => [],
  encode(frame: Frame): void {
    if (!hasEmitters(frame)) return;
    eachEmitter(frame, (emitter, moment) => {
      const lamp = emitter.lamp(moment);
      if (lamp) frame.lights.push(lamp);
    });
  },
};
