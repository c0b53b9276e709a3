import assert from "node:assert/strict";
import { runWithProgress } from "./projects.ts";

function createProgressRecorder() {
  const events = [];
  const [started, ended] = [Promise.withResolvers(), Promise.withResolvers()];
  const reporter = {
    begin: (title) => started.resolve(events.push(title)),
    done: () => ended.resolve(events.push("done")),
  };
  const window = { createWorkDoneProgress: () => (events.push("create"), Promise.resolve(reporter)) };
  return { events, window, started: started.promise, ended: ended.promise };
}

Deno.test("runWithProgress() reports no progress for a fast operation", async () => {
  const { events, window } = createProgressRecorder();
  assert.equal(await runWithProgress(window, "Loading", () => Promise.resolve(7)), 7);
  assert.deepEqual(events, []);
});

Deno.test("runWithProgress() reports progress for a slow operation and ends it on rejection", async () => {
  const { events, window, started, ended } = createProgressRecorder();
  const operation = () => started.then(() => Promise.reject(new Error("cancelled")));
  await assert.rejects(runWithProgress(window, "Loading", operation), /cancelled/);
  await ended;
  assert.deepEqual(events, ["create", "Loading", "done"]);
});
