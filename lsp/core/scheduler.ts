import type { Task } from "../../compiler/base/mod.ts";

const FIRST_SLICE_MS = 20;
const SLICE_MS = 10;
/** A request needs up to this many event loop turns from its first byte to its response. */
const REQUEST_TURN_COUNT = 3;

/**
 * Runs `task` in time slices. Throws if `signal` is aborted.
 *
 * Deno reads stdin only while a timer is awaited, which costs 2 ms, so a task shorter than `FIRST_SLICE_MS`
 * never yields.
 */
export async function runTimeSliced<Result>(task: Task<Result>, signal?: AbortSignal): Promise<Result> {
  for (let deadline = performance.now() + FIRST_SLICE_MS;;) {
    signal?.throwIfAborted();
    const step = task.next();
    if (step.done) return step.value;
    if (performance.now() < deadline) continue;
    // After a long step, a waiting request gets all its turns before the next one.
    const turnCount = performance.now() > deadline + SLICE_MS ? REQUEST_TURN_COUNT : 1;
    for (let turn = 0; turn < turnCount; turn++) await yieldToEventLoop();
    deadline = performance.now() + SLICE_MS;
  }
}

const resumeCallbacks: (() => void)[] = [];
let timer: ReturnType<typeof setTimeout> | undefined;

/** All suspended tasks share one timer. With one timer per task, one would always be due and starve stdin. */
function yieldToEventLoop(): Promise<void> {
  clearTimeout(timer);
  timer = setTimeout(() => resumeCallbacks.splice(0).forEach((resume) => resume()));
  return new Promise((resume) => resumeCallbacks.push(resume));
}
