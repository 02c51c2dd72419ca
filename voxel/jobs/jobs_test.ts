import assert from "node:assert/strict";
import { type Executor, InlineExecutor, type ModuleJob, WorkerPool } from "./mod.ts";

const script = (source: string): string => `data:text/javascript,${encodeURIComponent(source)}`;
// Imported by a computed name, so that a worker's start does not type-check it again.
const ENTRY = script(`
  const { serveJobs } = await import(String("${import.meta.resolve("./serve.ts")}"));
  serveJobs({ listed: () => (n) => n + 1 });`);
const createWorker = (): Worker => new Worker(ENTRY, { type: "module" });

const scaling = (factor: number): ModuleJob<number | string, { turn: number; values: Float64Array }> => ({
  parameters: { factor },
  module: script(`export default ({ factor }) => {
    let turn = 0;
    return (input) => {
      if (input === "throw") throw new RangeError("no such tile");
      if (input === "hang") return new Promise(() => {});
      if (input === "die") return new Promise(() => setTimeout(() => { throw new Error("out of luck"); }));
      return { turn: turn++, values: Float64Array.of(input * factor) };
    };
  }`),
});

const EXECUTORS: Record<string, () => Executor> = {
  inline: () => new InlineExecutor(),
  pool: () => new WorkerPool({ createWorker, workers: 1 }),
};

for (const [name, create] of Object.entries(EXECUTORS)) {
  Deno.test(`${name}: tasks run by priority, and one that fails or is cancelled spares the rest`, async () => {
    const executor = create(), job = scaling(3);
    const tasks = [5, 1, 4, 2, 9].map((priority) => executor.submit(job, priority, { priority }));
    const failing = executor.submit(job, "throw");
    tasks[4]!.priority = -1;
    const [cancelled] = tasks.splice(2, 1);
    cancelled!.cancel();
    await assert.rejects(failing.result, { name: "RangeError", message: "no such tile" });
    await assert.rejects(cancelled!.result, { name: "AbortError" });
    const outputs = await Promise.all(tasks.map((task) => task.result));
    assert.deepEqual(outputs.map(({ turn, values }) => [turn, values[0]]), [[3, 15], [1, 3], [2, 6], [0, 27]]);
    executor.close();
  });

  Deno.test(`${name}: closures, nested jobs, bad modules and closing`, async () => {
    const executor = create();
    const module = script("export default (_, used) => (n) => used(n).values[0] + 1");
    assert.equal(await executor.submit({ module, uses: scaling(2) }, 4).result, 9);
    assert.equal(await executor.submit({ module, uses: (n: number) => ({ values: [n * 5] }) }, 4).result, 21);
    await assert.rejects(executor.submit({ module: script("export default 1") }, 0).result, /default export must/);
    const late = executor.submit(scaling(1), 1);
    executor.close();
    await assert.rejects(late.result, { name: "AbortError" });
    assert.throws(() => executor.submit(scaling(1), 1), /closed/);
  });
}

Deno.test("a pool sends a worker only a few tasks ahead, unless they are eager", async () => {
  for (const [eager, expected] of [[false, 4], [true, 9]] as const) {
    let sent = 0;
    const worker = { postMessage: () => sent++, terminate: () => {} } as unknown as Worker, job = scaling(1);
    using pool = new WorkerPool({ createWorker: () => worker, workers: 1 });
    for (let i = 0; i < 9; i++) pool.submit(job, i, { eager });
    await undefined;
    assert.equal(sent, expected);
  }
});

Deno.test("a dead worker fails one task and is replaced", async () => {
  using pool = new WorkerPool({ createWorker, workers: 1 });
  const job = scaling(2);
  const [dying, next] = ["die", 4].map((input) => pool.submit(job, input).result);
  await assert.rejects(dying!, /worker died.*out of luck/s);
  assert.equal((await next!).values[0], 8);
  await assert.rejects(pool.submit(job, (() => 0) as never).result, { name: "DataCloneError" });
  assert.equal(await pool.submit({ name: "listed", module: "bundled:nowhere" }, 1).result, 2);
});

Deno.test("a worker that hangs, or cannot start, fails its tasks instead of stalling them", async () => {
  using slow = new WorkerPool({ createWorker, workers: 1, timeoutMs: 50 });
  await assert.rejects(slow.submit(scaling(1), "hang").result, /no answer in 50 ms/);
  using broken = new WorkerPool({ createWorker: () => new Worker(script("throw 1"), { type: "module" }), workers: 1 });
  await Promise.all([1, 2].map((input) => assert.rejects(broken.submit(scaling(1), input).result, /worker died/)));
  assert.throws(() => new WorkerPool({ createWorker, workers: 0 }), RangeError);
});

Deno.test("tasks that are kept to the first workers start no others, and in time let the others go", async () => {
  const running = new Set<object>();
  const createWorker = () => {
    const worker = {
      onmessage: (_: { data: unknown }) => {},
      postMessage: () => queueMicrotask(() => worker.onmessage({ data: { output: worker } })),
      terminate: () => running.delete(worker),
    };
    running.add(worker);
    return worker as unknown as Worker;
  };
  using pool = new WorkerPool({ createWorker, workers: 5 });
  const job = scaling(1),
    usedBy = async (length: number, workers?: number) =>
      new Set(await Promise.all(Array.from({ length }, () => pool.submit(job, 0, { workers }).result))).size;
  assert.deepEqual([await usedBy(40, 2), running.size], [2, 2]);
  assert.deepEqual([await usedBy(40), running.size], [5, 5]);
  assert.deepEqual([await usedBy(40, 2), running.size], [2, 5]);
  assert.deepEqual([await usedBy(500, 2), running.size], [2, 2]);
  assert.throws(() => pool.submit(job, 0, { workers: 0 }), RangeError);
});

Deno.test("what a job tells its peers reaches the same job on the other workers, and no other job", async () => {
  using pool = new WorkerPool({ createWorker, workers: 2 });
  const gossip = script(`export default (_, used, peers) => {
    const heard = [];
    peers.listen((news) => heard.push(news));
    return (input) => used ? [heard, used(input)] : (input && peers.tell(input), heard);
  }`);
  const job = { module: gossip, uses: { module: gossip } };
  const onBoth = (...inputs: string[]) => Promise.all(inputs.map((input) => pool.submit(job, input).result));
  await onBoth("first", "second");
  assert.deepEqual(await onBoth("", ""), [[[], ["second"]], [[], ["first"]]]);
});
