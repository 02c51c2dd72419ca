import assert from "node:assert/strict";
import { Physics } from "@coppice/physics";
import { add, length, Random, subtract, type Vec3 } from "@coppice/voxel";
import { hashOf, Network, openField } from "./_harness.ts";
import { type ClientOptions, type Edit, type ServerOptions, WorldClient, WorldServer } from "./mod.ts";
import { decodeToServer, encodeToServer } from "./protocol.ts";

const STEP = 1 / 30;
const ball = (center: Vec3, radius = 0.5) => ({ kind: "ellipsoid", center, radii: [radius, radius, radius] }) as const;
const dig = (center: Vec3, radius?: number): Edit => ({ kind: "dig", shape: ball(center, radius) });

/** A server on the field, and the means to join it and to pass time. */
async function host(options: ServerOptions = {}, field = openField()) {
  const server = await WorldServer.create(field, {
    spawn: [2, 0, 0],
    onError: (error) => assert.ifError(error),
    ...options,
  });
  const network = new Network((transport) => server.accept(transport)), guests: ReturnType<typeof join>[] = [];
  function join(options: Partial<ClientOptions> = {}) {
    const scene = openField(guests.length + 1), refusals: string[] = [], messages: unknown[] = [];
    const guest = {
      scene,
      refusals,
      messages,
      position: [0, 0, 0] as Vec3,
      end: network.ends[0]!,
      client: undefined as unknown as WorldClient,
    };
    guest.client = new WorldClient(scene, {
      connect: () => guest.end = network.connect(),
      onPlace: (position) => guest.position = position,
      onRefused: (_, reason) => refusals.push(reason),
      onMessage: (data) => messages.push(data),
      ...options,
    });
    guests.push(guest);
    return guest;
  }
  async function run(seconds: number, random?: Random) {
    for (let time = 0; time < seconds; time += STEP) {
      server.step(STEP);
      for (const { client, scene, position } of guests) {
        client.move(position);
        client.step(STEP);
        scene.streamer.update([{ position }]);
      }
      network.deliver(random);
      // Saves begin after this task's own work, and tiles are generated between tasks.
      await Promise.resolve();
      if (![field, ...guests.map(({ scene }) => scene)].every(({ streamer }) => streamer.settled)) {
        await new Promise((resume) => setTimeout(resume));
      }
    }
  }
  const hashes = () =>
    Promise.all([field, ...guests.map(({ scene }) => scene)].map(async ({ streamer, world }) => {
      const release = streamer.hold({ min: [-16, 0, -8], max: [16, 0, 8] });
      await streamer.settle();
      const hash = hashOf(world);
      release();
      return hash;
    }));
  const close = async () => {
    await server.close();
    for (const { streamer } of [field, ...guests.map(({ scene }) => scene)]) streamer.close();
  };
  return { field, server, network, guests, join, run, hashes, [Symbol.asyncDispose]: close };
}

Deno.test("clients that edit at random, under delay, drops and rejoining, all end with the server's voxels", async () => {
  for (let seed = 3; seed < 5; seed++) {
    const random = new Random(seed), field = openField();
    using physics = seed % 2
      ? await Physics.create(field.world, { isReady: (box) => field.streamer.isReady(box) })
      : undefined;
    const allowEdit = () => random.next() < 0.85;
    await using game = await host({ physics, allowEdit, throughWalls: true, reach: 12 }, field);
    const [untouched] = await game.hashes();
    for (let turn = 0; turn < 120; turn++) {
      if (turn % 45 === 0 || turn === 1) game.join({ detail: 2 });
      const guest = game.guests[random.integer(0, game.guests.length - 1)]!,
        { client, scene } = guest,
        roll = random.next();
      const centre: Vec3 = [
        guest.position[0] + random.between(-9, 9) ** 3 / 81,
        random.between(-0.6, 0.6),
        random.between(-1, 1),
      ];
      const shape = roll < 0.3
        ? ball(centre, random.between(0.1, 0.9))
        : { kind: "box", min: centre, max: add(centre, [0.7, 0.3, 0.9]) } as const;
      const kind = (["dig", "dig", "build", "paint", "undo", "redo"] as const)[random.integer(0, 5)]!;
      client.edit(
        {
          kind,
          shape,
          joins: roll < 0.2,
          ...kind !== "dig" && { voxel: scene.ids.slice(random.integer(0, 2)) },
        } as Edit,
      );
      if (roll > 0.8) guest.position = [random.between(-15, 15), 0, 0];
      if (random.next() < 0.08) guest.end.cut();
      if (turn % 40 === 39) {
        field.world.stamp([{ kind: "box", min: [turn, -2, 90], max: [turn + 9, 5, 99], shell: field.ids[2]! }]);
      }
      await game.run(random.between(0, 0.15), random);
    }
    // Each goes over the whole field, since what is far off is sent only roughly.
    for (const x of [-12, -4, 4, 12]) {
      await game.run(x === -12 ? 5 : 0);
      for (const guest of game.guests) guest.position = [x, 0, 0];
      await game.run(1.5);
    }
    const [own, ...others] = await game.hashes();
    assert.notEqual(own, untouched);
    assert.deepEqual(others, others.map(() => own), `seed ${seed}`);
    assert(game.guests.every(({ client }) => client.state === "joined" && client.pending === 0));
    assert(game.guests.some(({ refusals }) => refusals.length > 0));
    assert.equal(game.server.players.length, 4);
  }
});

Deno.test("an edit shows at once and is taken back if refused, and each undoes only their own", async () => {
  await using game = await host({ allowEdit: ({ name }, edit) => edit.kind !== "paint" || `No paint, ${name}` });
  const ann = game.join({ name: "\u202e<b>A\n" }), other = game.join({ name: "x".repeat(99) });
  await game.run(0.5);
  assert.deepEqual([other.client.players[0]!.name, ann.client.players[0]!.name.length], ["<b>A", 32]);
  const dug = (x: number) => [game.field, ann.scene, other.scene].map(({ world }) => world.get(16 * x, -2, 0) === 0);
  ann.client.edit(dig([3, 0, 0]));
  assert.deepEqual(dug(3), [false, true, false]);
  other.client.edit(dig([1, 0, 0]));
  await game.run(0.5);
  const hashes = await game.hashes();
  ann.client.edit({ kind: "paint", shape: ball([2, 0, 1]), voxel: [ann.scene.ids[2]!] });
  assert.equal(ann.scene.world.get(32, -2, 16), ann.scene.ids[2]);
  const made = ann.scene.world.palette.intern(ann.scene.world.palette.materials.add({ name: "gold" }));
  ann.client.edit({ kind: "build", shape: ball([2, 1, 1]), voxel: [made] });
  for (const edit of [dig([14, 0, 0]), dig([2, 0, 0], 2.1)]) ann.client.edit(edit);
  await game.run(0.5);
  assert.deepEqual(ann.refusals, [
    "No paint, <b>A",
    "The server has no such voxel type",
    "That is out of reach",
    "That is larger than 4 m",
  ]);
  assert.deepEqual((await game.hashes())[0], hashes[0]);
  assert.deepEqual([ann.scene.world.get(32, -2, 16) === ann.scene.ids[2], ann.scene.world.get(32, 16, 16)], [false, 0]);

  ann.client.edit({ kind: "undo" });
  await game.run(0.5);
  assert.deepEqual([dug(3), dug(1)], [[false, false, false], [true, true, true]]);
  ann.client.edit({ kind: "redo" });
  await game.run(0.5);
  assert.deepEqual(dug(3), [true, true, true]);
});

Deno.test("undo reaches back as far as its bytes allow, and always to the latest edit", async () => {
  for (const [undoBytes, undone] of [[0, 1], [2 ** 20, 3]] as const) {
    const field = openField();
    using physics = await Physics.create(field.world, { isReady: (box) => field.streamer.isReady(box) });
    await using game = await host({ physics, undoBytes }, field);
    const { client, refusals } = game.join(), places = [1, 2, 3];
    for (const edit of [...places.map((x) => dig([x, 0, 0], 0.3)), ...places.map(() => ({ kind: "undo" } as const))]) {
      client.edit(edit);
    }
    while (client.pending > 0) await game.run(0.1);
    assert.deepEqual(places.map((x) => field.world.get(16 * x, -2, 0) !== 0), places.map((x) => x > 3 - undone));
    assert.equal(refusals.length, 3 - undone);
  }
});

Deno.test("a server whose steps always run out of time still makes, saves and sends every edit", async () => {
  const field = openField(), { now } = performance;
  using physics = await Physics.create(field.world, { isReady: (box) => field.streamer.isReady(box) });
  let clock = performance.now();
  await using game = await host({ physics, saveSeconds: 0, save: () => Promise.resolve() }, field);
  const diggers = [game.join(), game.join()];
  await game.run(0.3);
  diggers.forEach(({ client }, i) => [1, 3].forEach((x) => client.edit(dig([x, 0, i], 0.3))));
  performance.now = () => clock += 20;
  try {
    game.join();
    await game.run(5);
  } finally {
    performance.now = now;
  }
  const [own, ...others] = await game.hashes();
  assert.deepEqual([others, diggers.map(({ client }) => client.durable)], [[own, own, own], [2, 2]]);
});

Deno.test("others move smoothly, a move through a wall or too fast is corrected, and a cut post falls for everyone", async () => {
  const field = openField();
  using physics = await Physics.create(field.world, { isReady: (box) => field.streamer.isReady(box) });
  await using game = await host({
    physics,
    maxSpeed: 5,
    onMessage: (player, data) => player.send({ echo: data as string }),
  }, field);
  const walker = game.join(), watcher = game.join();
  await game.run(0.5);
  const seen: number[] = [];
  for (let step = 0; step < 30; step++) {
    walker.position = add(walker.position, [0.05, 0, 0]);
    await game.run(STEP / 2);
    seen.push(watcher.client.players[0]!.position[0]);
  }
  const strides = seen.slice(15).map((x, i) => x - seen[i + 14]!);
  assert(strides.every((stride) => stride > 0.02 && stride < 0.08), `${strides}`);
  await game.run(0.2);
  for (const to of [[-1, 0, 0], [15, 0, 5]] as const) {
    walker.position = to;
    await game.run(0.5);
    assert(length(subtract(walker.position, [3.5, 0, 0])) < 0.01);
  }

  walker.client.edit(dig([0, 1, 0], 0.4));
  walker.client.send("timber");
  await game.run(4);
  const late = game.join();
  await game.run(0.5);
  assert.deepEqual([walker.messages, watcher.messages], [[{ echo: "timber" }], []]);
  const [real] = physics.volumes;
  for (const { client, scene } of [walker, watcher, late]) {
    const [piece, ...more] = client.volumes;
    assert(
      more.length === 0 && length(subtract(piece!.position, real!.position)) < 0.01 && length(piece!.position) > 0.3,
    );
    assert.deepEqual([hashOf(piece!.scene), scene.world.get(0, 40, 0)], [hashOf(real!.scene), 0]);
  }
  walker.client.edit({ kind: "undo" });
  await game.run(0.5);
  assert.deepEqual([watcher.client.volumes, watcher.scene.world.get(0, 40, 0)], [[], watcher.scene.ids[2]]);
});

Deno.test("a client is sent less of what is further off, and after a drop only what it lacks", async () => {
  await using game = await host({ reach: 40 });
  const digger = game.join(), [near, far, remote] = [8, 1, 0.1].map((detail) => game.join({ detail }));
  await game.run(0.3);
  for (let i = 0; i < 12; i++) {
    digger.client.edit({ kind: "build", shape: ball([-13, 1, i - 6], 0.7), voxel: digger.scene.ids });
  }
  await game.run(2.5);
  const [exact, rough, none] = [near!, far!, remote!].map(({ end }) => end.receivedBytes);
  assert(exact! > 3 * rough! && rough! > 2 * none!, `${[exact, rough, none]}`);
  assert.deepEqual([near!, far!, remote!].map(({ scene }) => scene.world.get(-208, 16, 0) !== 0), [true, true, false]);
  const { id } = near!.client;
  near!.end.cut();
  digger.client.edit(dig([2, 0, 0]));
  await game.run(1);
  assert(near!.client.id === id && near!.end.receivedBytes < exact! / 3 && near!.scene.world.get(32, -2, 0) === 0);
});

Deno.test("edits are called durable only once a save that began after them has ended, and a save's edits reach a joiner", async () => {
  const saves: PromiseWithResolvers<void>[] = [], errors: unknown[] = [];
  const save = () => saves[saves.push(Promise.withResolvers()) - 1]!.promise;
  const game = await host({ save, saveSeconds: 0.2, onError: (error) => errors.push(error) }), { client } = game.join();
  await game.run(0.3);
  client.edit(dig([3, 0, 0]));
  await game.run(0.5);
  client.edit(dig([1, 0, 0]));
  for (const [outcome, durable] of [["resolve", 1], ["reject", 1], ["resolve", 2]] as const) {
    await game.run(0.5);
    saves.at(-1)![outcome]();
    await new Promise((resume) => setTimeout(resume));
    await game.run(0.15);
    assert.deepEqual([client.durable, client.unsaved], [durable, durable < 2]);
  }
  assert.deepEqual([saves.length, errors.length], [3, 1]);
  const edits = await game.field.streamer.edits(), [hash] = await game.hashes(), closing = game[Symbol.asyncDispose]();
  await Promise.resolve().then(() => saves.at(-1)!.resolve());
  await closing;
  game.network.deliver();
  assert.deepEqual([client.state, client.reason], ["ended", "The server has stopped"]);

  await using next = await host({}, openField(0, edits));
  next.join();
  await next.run(0.5);
  assert.deepEqual(await next.hashes(), [hash, hash]);
});

Deno.test("a client that breaks a rule loses its connection, and nobody else notices", async () => {
  await using game = await host({ maxPlayers: 3 });
  const good = game.join(), bytesOf = (value: unknown) => new TextEncoder().encode(JSON.stringify(value));
  const offences: [RegExp, (send: (bytes: Uint8Array) => void) => void][] = [
    [/malformed/, (send) => send(Uint8Array.of(255, 0))],
    [
      /"move.position.0"/,
      (send) => send(bytesOf({ is: "state", heard: 0, move: { position: [1e30, 0, 0], facing: 0, placed: 1 } })),
    ],
    [/the limit is 32768/, (send) => send(new Uint8Array(40_000))],
    [/never sent/, (send) => send(bytesOf({ is: "state", heard: 1e6 }))],
    [/Too many messages/, (send) => Array.from({ length: 700 }, () => send(bytesOf({ is: "game", data: 0 })))],
    [
      /Too many edits/,
      (send) =>
        Array.from({ length: 300 }, (_, i) => send(bytesOf({ is: "edit", number: i + 1, edit: { kind: "undo" } }))),
    ],
  ];
  for (const [reason, offend] of offences) {
    const bad = game.join();
    await game.run(0.1);
    offend((bytes) => bad.end.send(bytes));
    await game.run(0.1);
    assert.equal(bad.client.state, "ended");
    assert.match(bad.client.reason!, reason);
  }
  const foreign = new WorldClient({ ...good.scene, fingerprint: () => "other" }, {
    connect: () => game.network.connect(),
  });
  const deaf = game.join(), [third, fourth] = [game.join(), game.join()];
  await game.run(0.1);
  assert.deepEqual([foreign.reason, third.client.state, fourth.client.reason], [
    "The server has other content, or another scene or seed",
    "joined",
    "The world is full",
  ]);
  deaf.end.listener = undefined;
  game.guests.splice(0, Infinity, good, third);
  await game.run(16);
  assert.deepEqual(game.server.players.map(({ id }) => id), [good.client.id, third.client.id]);
  assert.equal(good.client.reason, undefined);
});

Deno.test("no damage to a message makes the decoder or the server throw anything else", async () => {
  const random = new Random(1), shape = { kind: "box", min: [1, -1, 0], max: [2, 1, 1] } as const;
  const hello = encodeToServer({
    is: "hello",
    protocol: 1,
    fingerprint: "field",
    name: "a",
    detail: 4,
    token: "0123456789abcdef",
  });
  const samples = [
    hello,
    encodeToServer({ is: "state", heard: 1, move: { position: [1, 2, 3], facing: 90, placed: 1 } }),
    encodeToServer({ is: "edit", number: 1, edit: { kind: "dig", shape: ball([1.5, 0.25, 1]) as never, joins: true } }),
    encodeToServer({ is: "edit", number: 2, edit: { kind: "build", shape: shape as never, voxel: ["[]"] } }),
    encodeToServer({ is: "edit", number: 3, edit: { kind: "fell", origin: [0.5, 1, 0], direction: [-1, 0, 0] } }),
  ].map((bytes) => new TextDecoder().decode(bytes));
  const junk = [
    "",
    "-",
    "0",
    "9",
    "e9",
    "e-320",
    "e999",
    "null",
    "[",
    "{",
    '"',
    ",",
    "\ud800",
    '"__proto__":{},',
    "[".repeat(20_000),
  ];
  await using game = await host();
  let taken = 0;
  for (let round = 0; round < 3000; round++) {
    const text = samples[round % samples.length]!, at = random.integer(0, text.length);
    const damaged = text.slice(0, at) + junk[random.integer(0, junk.length - 1)] +
      text.slice(at + random.integer(0, 2));
    const bytes = new TextEncoder().encode(damaged);
    try {
      decodeToServer(bytes);
    } catch (error) {
      assert(error instanceof RangeError, damaged);
      continue;
    }
    if (taken++ % 4) continue;
    const end = game.network.connect();
    for (const each of [hello, bytes]) end.send(each);
    await game.run(2 * STEP);
    end.close();
  }
  assert(taken > 200);
});
