import { slerp } from "@coppice/model/internal";
import { lerp, type Quat, type Vec3 } from "@coppice/voxel";

/** Another player, where they are to be drawn in this frame. The same object is changed from frame to frame. */
export interface RemotePlayer {
  /** Their number on the server. */
  readonly id: number;
  /** What they call themselves. Show it only as text. */
  readonly name: string;
  /** Where their feet are, in metres. */
  readonly position: Vec3;
  /** Their turn about y, as an actor takes it. */
  readonly rotation: Quat;
}

/** Something that is placed by the server. */
type Placed = { position: Vec3; rotation: Quat };

interface Sample extends Readonly<Placed> {
  readonly time: number;
}

/** Things are shown this many seconds in the past, so that there is nearly always a later pose to move towards. */
const DELAY = 0.15;
/** After a longer gap than this between two poses, the thing had been at rest for all but the end of it. */
const LONGEST_GAP = 0.25, USUAL_GAP = 1 / 15;
/** The share of its error that the clock makes up at each update, and the error at which it jumps instead. */
const CLOCK_GAIN = 0.1, CLOCK_JUMP = 0.5;

/** Moves things smoothly through the poses that the server has sent for them. */
export class Interpolator {
  readonly #samples = new Map<Placed, Sample[]>();
  /** The server's time, as near as is known. */
  #clock = -Infinity;

  /** Takes the time of an update. */
  hear(time: number): void {
    this.#clock = Math.abs(time - this.#clock) > CLOCK_JUMP ? time : this.#clock + (time - this.#clock) * CLOCK_GAIN;
  }

  /** Takes a pose. The first one shows at once. */
  add(thing: Placed, time: number, position: Vec3, rotation: Quat): void {
    const samples = this.#samples.get(thing) ?? [], last = samples.at(-1);
    if (!last) Object.assign(thing, { position, rotation });
    else if (time - last.time > LONGEST_GAP) samples.push({ ...last, time: time - USUAL_GAP });
    samples.push({ time, position, rotation });
    // A page that is hidden hears updates, but does not step.
    while (samples.length > 2 && samples[1]!.time < time - CLOCK_JUMP - DELAY) samples.shift();
    this.#samples.set(thing, samples);
  }

  /** Forgets a thing. */
  remove(thing: Placed | undefined): void {
    this.#samples.delete(thing!);
  }

  /** Moves everything on. */
  step(seconds: number): void {
    const shown = (this.#clock += seconds) - DELAY;
    for (const [thing, samples] of this.#samples) {
      while (samples.length > 1 && samples[1]!.time <= shown) samples.shift();
      const [from, to] = samples as [Sample, Sample?],
        share = to && Math.max((shown - from.time) / (to.time - from.time), 0);
      thing.position = share ? lerp(from.position, to.position, share) : from.position;
      thing.rotation = share ? slerp(from.rotation, to.rotation, share) : from.rotation;
    }
  }
}
