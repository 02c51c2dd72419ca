// A shared world: a busy server on loopback, and what a save's edits cost a joiner.
import { createWorkerPool, loadProject, openScene, parseScene, starterUrl } from "@coppice/assets";
import { DiskSaveStore } from "@coppice/assets/disk-save-store";
import { Level } from "@coppice/game";
import { type Transport, webSocketTransport, WorldClient, WorldServer } from "@coppice/game/net";
import { AIR, Random, scale, type Vec3 } from "@coppice/voxel";
import { WorldSaver } from "@coppice/voxel/saves";
import { setTimeout as wait } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { scratch } from "../../tools/_run.ts";
import { rootPath } from "../support/paths.ts";
import type { Cast, Outcome } from "./_players.ts";
import { threadMs } from "./_thread_time.ts";
import { percentile } from "./frames.ts";

const CLIENTS = 32, WALKING = 1.4, STEP_MS = 1000 / 60;
/** The minutes for which the clients dig wherever they wander, and for which they then pace over their last so many points. */
const WANDERING = 3, PACING = 3, BEAT = 20;
/** Nobody walks further than this from the middle, in metres. */
const RANGE = 18;

/**
 * Serves a world on loopback, steps it, and counts what it sends. It times each tick by the clock and by this thread's processor
 * time. A round is the processor time from one tick to the next, so it has the messages and the saves too.
 */
function listen(server: WorldServer) {
  const sent: number[] = [], times = { tick: [] as number[], tick_cpu: [] as number[], round_cpu: [] as number[] };
  const http = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    const { socket, response } = Deno.upgradeWebSocket(request),
      plain = webSocketTransport(socket),
      i = sent.push(0) - 1;
    const counted: Transport = { ...plain, send: (bytes) => (sent[i]! += bytes.length, plain.send(bytes)) };
    server.accept(counted);
    return response;
  });
  let last = performance.now(), ended = threadMs();
  const timer = setInterval(() => {
    const before = last, began = threadMs();
    server.step(((last = performance.now()) - before) / 1000);
    times.tick.push(performance.now() - last);
    times.round_cpu.push(threadMs() - ended);
    times.tick_cpu.push((ended = threadMs()) - began);
  }, STEP_MS);
  const stop = () => (clearInterval(timer), server.close().then(() => http.shutdown()));
  return { url: `ws://127.0.0.1:${http.addr.port}`, sent, times, [Symbol.asyncDispose]: stop };
}

function heldMegabytes(): number {
  setFlagsFromString("--expose-gc");
  runInNewContext("gc")();
  const { heapUsed, external } = Deno.memoryUsage();
  return (heapUsed + external) / 1e6;
}

/**
 * In the wood, with physics and saving, 32 clients each wander and dig a hole of 0.5 m twice a second. They then keep to ground
 * that they have dug, and dig deeper and undo that by turns, so that edits go on while the edited area stops growing.
 */
export async function benchSharing(): Promise<Record<string, number>> {
  using folder = scratch(), executor = createWorkerPool();
  using level = await Level.open(await loadProject(rootPath("examples/wood")), { executor });
  await using saver = await WorldSaver.open(new DiskSaveStore(`${folder.path}/wood.coppice`));
  const { scene, physics } = level, random = new Random(1), save = () => level.save(saver);
  await scene.streamer.settle([]);
  const paths = Array.from({ length: CLIENTS }, () => {
    let [x, z, angle] = [random.between(-12, 12), random.between(-12, 12), random.between(0, 7)];
    const path = Array.from({ length: 120 * WANDERING }, (): Vec3 => {
      angle += Math.hypot(x, z) > RANGE ? 1 : random.between(-0.4, 0.4);
      x += Math.cos(angle) * WALKING / 2, z += Math.sin(angle) * WALKING / 2;
      return [x, scene.altitude(x, z), z];
    });
    const paced = (_: unknown, i: number) => path.at(Math.abs((i + 1) % (2 * BEAT) - BEAT) - BEAT - 1)!;
    return [...path, ...Array.from({ length: 120 * PACING }, paced)];
  });
  await using host = listen(await WorldServer.create(scene, { physics, save, throughWalls: true }));
  const worker = new Worker(new URL("./_players.ts", import.meta.url), { type: "module" });
  const ended = new Promise<Outcome>((done) => worker.onmessage = ({ data }) => done(data));
  const cast = { url: host.url, fingerprint: scene.fingerprint(), paths, undoFrom: 120 * WANDERING };
  worker.postMessage(cast satisfies Cast);
  const figures: Record<string, number> = { sharing_start_held_mb: heldMegabytes() };
  let minute = 0;
  for (const [phase, minutes] of [["wandering", WANDERING], ["pacing", PACING]] as const) {
    const start = performance.now();
    for (let i = 0; i < minutes; i++) {
      await wait(60_000);
      figures[`sharing_minute_${++minute}_held_mb`] = heldMegabytes();
    }
    figures[`sharing_${phase}_ticks_a_second`] = 1000 * host.times.tick.length / (performance.now() - start);
    figures[`sharing_${phase}_most_kb_a_second`] = Math.max(...host.sent) / (performance.now() - start);
    host.sent.fill(0);
    for (const [name, all] of Object.entries(host.times)) {
      const times = all.splice(0);
      figures[`sharing_${phase}_${name}_ms`] = percentile(times, 0.5);
      figures[`sharing_${phase}_${name}_p99_ms`] = percentile(times, 0.99);
      figures[`sharing_${phase}_${name}_longest_ms`] = percentile(times, 1);
    }
  }
  const { asked, answered, refused, dropped, waits, saves } = await ended.finally(() => worker.terminate());
  return {
    ...figures,
    sharing_loose_pieces: physics.volumes.length,
    sharing_dropped: dropped,
    sharing_edits: asked,
    sharing_edits_answered: answered,
    sharing_refused: refused,
    sharing_answer_ms: percentile(waits, 0.5),
    sharing_answer_p99_ms: percentile(waits, 0.99),
    sharing_durable_ms: percentile(saves, 0.5),
    sharing_durable_p99_ms: percentile(saves, 0.99),
  };
}

/** What a joiner is sent, and how long until it has all: for 300 holes near it, and for nine more such camps, there or 100 m apart. */
export async function benchJoining(): Promise<Record<string, number>> {
  using executor = createWorkerPool();
  const project = await loadProject(starterUrl()), figures: Record<string, number> = {};
  const field = parseScene(project, {
    scene: { name: "field", size: 2000 },
    terrain: { stratum: [{ voxel: "loam" }] },
  });
  for (const [name, camps, apart] of [["300", 1, 0], ["3000_near", 10, 0], ["3000_spread", 10, 100]] as const) {
    const [own, other] = [await openScene(project, field, { executor }), await openScene(project, field)];
    const random = new Random(1);
    for (let hole = 0; hole < 300 * camps; hole++) {
      const east = apart * Math.floor(hole / 300), perMetre = 1 / project.voxelSize;
      const center = scale([east + random.between(-20, 20), 0, random.between(-20, 20)], perMetre);
      own.world.stamp([{
        kind: "ellipsoid",
        center,
        radii: scale([0.25, 0.25, 0.25], perMetre),
        shell: AIR,
        priority: "embed",
      }]);
      if (hole % 300 === 299) await own.streamer.settle([]);
    }
    await using host = listen(await WorldServer.create(own));
    using client = new WorldClient(other, { connect: () => webSocketTransport(new WebSocket(host.url)) });
    const start = performance.now();
    let bytes = 0, heardAt = start;
    // A heartbeat is far smaller than a patch.
    while (performance.now() - heardAt < 3000) {
      await wait(STEP_MS);
      client.step(STEP_MS / 1000);
      if ((host.sent[0] ?? 0) > bytes + 100) heardAt = performance.now();
      bytes = host.sent[0] ?? 0;
    }
    figures[`joining_${name}_kb`] = bytes / 1000;
    figures[`joining_${name}_s`] = (heardAt - start) / 1000;
    figures[`joining_${name}_server_s`] = host.times.tick_cpu.reduce((sum, ms) => sum + ms) / 1000;
    for (const { streamer } of [own, other]) streamer.close();
  }
  return figures;
}
