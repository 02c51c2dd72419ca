import assert from "node:assert/strict";
import { serveJobs } from "./serve.ts";

Deno.test("after a task that tells its peers something, their news overtakes the tasks that are waiting", async () => {
  const outputs = [], done = Promise.withResolvers();
  const gossip = (_, __, peers) => {
    const heard = [];
    peers.listen((news) => heard.push(news));
    return (input) => (input && peers.tell(input), [...heard]);
  };
  const send = (data) => globalThis.onmessage({ data });
  globalThis.postMessage = (message) => {
    if ("news" in message) setTimeout(() => send({ job: 0, depth: 0, news: "theirs" }));
    else if (outputs.push(message.output) === 2) done.resolve();
  };
  try {
    serveJobs({ gossip });
    send({ job: 0, definition: { name: "gossip", module: "bundled:nowhere" }, input: "ours" });
    send({ job: 0, input: "" });
    await done.promise;
    assert.deepEqual(outputs, [[], ["theirs"]]);
  } finally {
    delete globalThis.postMessage;
    delete globalThis.onmessage;
  }
});
