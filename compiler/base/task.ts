/** A computation that yields periodically, so that the server can handle other requests. */
export type Task<Result> = Generator<void, Result, void>;

export function runToCompletion<Result>(task: Task<Result>): Result {
  for (;;) {
    const step = task.next();
    if (step.done) return step.value;
  }
}
