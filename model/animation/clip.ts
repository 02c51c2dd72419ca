import { lastAtMost } from "@coppice/voxel/internal";
import { blendPoses, type Pose } from "./pose.ts";
import { checkTrack, sampleTracks, type Track } from "./track.ts";

/** A pose at a time. */
export interface Keyframe {
  /** Seconds from the start of the clip. */
  readonly time: number;
  /** The pose. */
  readonly pose: Pose;
}

/** Options of a {@linkcode Clip}. */
export interface ClipOptions {
  /** Its length in seconds; the last keyframe's time by default. */
  readonly duration?: number;
  /** Whether it repeats, rather than holding its ends. Keyframes blend from the last back to the first; tracks jump. */
  readonly loop?: boolean;
}

/**
 * An animation: keyframed poses, blended over time, or else a curve for each thing that changes.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { Clip } from "@coppice/model";
 *
 * const hop = new Clip([
 *   { time: 0, pose: { hips: { offset: [0, 0, 0] } } },
 *   { time: 1, pose: { hips: { offset: [0, 0.5, 0] } } },
 * ]);
 * assert.deepEqual(hop.sample(0.5).hips?.offset, [0, 0.25, 0]);
 * ```
 */
export class Clip {
  /** Its curves, if it was made of them. */
  readonly tracks: readonly Track[];
  /** Its length in seconds. */
  readonly duration: number;
  /** Whether it repeats. */
  readonly loop: boolean;
  #keyframes: readonly Keyframe[] | undefined;
  /** The times of the keyframes that it was given. */
  readonly #times: readonly number[] | undefined;

  /** Takes one keyframe or more, in any order; or one track or more. */
  constructor(source: readonly Keyframe[] | readonly Track[], { duration, loop = false }: ClipOptions = {}) {
    if (source.length === 0) throw new RangeError("Cannot make a clip with no keyframes");
    this.tracks = "joint" in source[0]! ? (source as readonly Track[]).map(checkTrack) : [];
    if (this.tracks.length === 0) this.#keyframes = (source as readonly Keyframe[]).toSorted((a, b) => a.time - b.time);
    this.#times = this.#keyframes?.map(({ time }) => time);
    const ends = this.#times ?? this.tracks.map(({ times }) => times[times.length - 1]!);
    this.duration = duration ?? ends.reduce((a, b) => Math.max(a, b));
    this.loop = loop;
    for (const time of ends) {
      if (time >= 0 && time <= this.duration && this.duration < Infinity) continue;
      throw new RangeError(`Cannot put a keyframe at ${time} s in a clip of ${this.duration} s`);
    }
  }

  /** The keyframes, in order of time. For a clip of tracks, they are its poses at each time that any track has. */
  get keyframes(): readonly Keyframe[] {
    return this.#keyframes ??= [...new Set(this.tracks.flatMap(({ times }) => Array.from(times)))]
      .sort((a, b) => a - b).map((time) => ({ time, pose: this.sample(time) }));
  }

  /** The pose at a time in seconds. */
  sample(seconds: number): Pose {
    if (!Number.isFinite(seconds)) throw new RangeError(`Cannot sample a clip at ${seconds} s: it must be finite`);
    const { tracks, duration } = this, loop = this.loop && duration > 0;
    const time = loop ? seconds - duration * Math.floor(seconds / duration) : seconds;
    // The very end is kept, so that a time which is held there plays a looping clip once.
    if (!this.#times) return sampleTracks(tracks, seconds === duration ? duration : time);
    const { keyframes } = this, first = keyframes[0]!, last = keyframes.at(-1)!;
    const index = time < first.time ? -1 : lastAtMost(this.#times, time);
    const before = keyframes[index], after = keyframes[index + 1];
    if (!loop && !(before && after)) return (before ?? first).pose;
    const start = before?.time ?? last.time - duration, end = after?.time ?? first.time + duration;
    return blendPoses((before ?? last).pose, (after ?? first).pose, end > start ? (time - start) / (end - start) : 0);
  }
}
