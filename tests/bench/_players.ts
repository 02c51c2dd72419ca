// A worker that plays many clients of a shared world. They speak the protocol and keep no world, because 32 that each unpacked
// every patch would take more processor time than the server that is being measured.
import { webSocketTransport } from "@coppice/game/net";
import { lerp, type Vec3 } from "@coppice/voxel";
import { decodeToClient, encodeToServer, PROTOCOL, type ToServer } from "../../game/net/protocol.ts";

/** What the worker is told. Each path has a point on the ground for every half second. */
export interface Cast {
  readonly url: string;
  readonly fingerprint: string;
  readonly paths: readonly (readonly Vec3[])[];
  /** From this point of their paths on, they edit once a second: they dig deeper, and then undo that. */
  readonly undoFrom: number;
}

/** What it answers at the end. */
export interface Outcome {
  asked: number;
  answered: number;
  refused: number;
  dropped: number;
  /** For each dig before `undoFrom`, the milliseconds until it was answered, and until it was durable. */
  readonly waits: number[];
  readonly saves: number[];
}

const STEPS_A_SECOND = 20, STEPS_A_DIG = STEPS_A_SECOND / 2, FIRST_DIG = 3, RADIUS = 0.25;

/** Joins, and returns the function that takes a step along a path. */
function join(
  { url, fingerprint, undoFrom }: Cast,
  path: readonly Vec3[],
  outcome: Outcome,
): (step: number) => void {
  const transport = webSocketTransport(new WebSocket(url)), askedAt: number[] = [];
  const say = (message: ToServer) => transport.send(encodeToServer(message));
  const time = (list: number[], edit: number) =>
    edit < undoFrom - FIRST_DIG && list.push(performance.now() - askedAt[edit]!);
  let heard = 0, placed = 0, answered = 0, saved = 0;
  transport.listen({
    closed: () => outcome.dropped++,
    message(bytes): void {
      const { message } = decodeToClient(bytes);
      heard++;
      if (message.is !== "update") return;
      placed = message.place?.[1] ?? placed;
      outcome.refused += message.refused?.length ?? 0;
      for (; answered < (message.done ?? 0); outcome.answered++) time(outcome.waits, answered++);
      while (saved < (message.durable ?? 0)) time(outcome.saves, saved++);
    },
  });
  say({ is: "hello", protocol: PROTOCOL, fingerprint, name: "", detail: 16, token: crypto.randomUUID() });
  return (step) => {
    const point = Math.floor(step / STEPS_A_DIG), share = step / STEPS_A_DIG - point, to = path[point + 1]!;
    say({ is: "state", heard, move: { position: [...lerp(path[point]!, to, share)], facing: step % 360, placed } });
    if (share > 0 || point < FIRST_DIG || (point > undoFrom && point % 2 === 1)) return;
    outcome.asked++;
    const center: [number, number, number] = [to[0], to[1] - (point < undoFrom ? 0 : RADIUS), to[2]];
    say({
      is: "edit",
      number: askedAt.push(performance.now()),
      edit: point > undoFrom && point % 4 === 2
        ? { kind: "undo" }
        : { kind: "dig", shape: { kind: "ellipsoid", center, radii: [RADIUS, RADIUS, RADIUS] } },
    });
  };
}

addEventListener("message", (event) => {
  const cast = (event as MessageEvent<Cast>).data,
    outcome: Outcome = { asked: 0, answered: 0, refused: 0, dropped: 0, waits: [], saves: [] };
  const players = cast.paths.map((path) => join(cast, path, outcome));
  const start = performance.now(), last = (cast.paths[0]!.length - 2) * STEPS_A_DIG;
  let step = 0;
  const timer = setInterval(() => {
    for (; step < Math.min((performance.now() - start) / 1000 * STEPS_A_SECOND, last); step++) {
      players.forEach((play, i) => play(step + i % STEPS_A_DIG));
    }
    if (step < last) return;
    clearInterval(timer);
    postMessage(outcome);
  }, 1000 / STEPS_A_SECOND);
});
