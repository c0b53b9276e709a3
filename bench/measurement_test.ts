import assert from "node:assert/strict";
import { isFailure, SampleSeries } from "./measurement.ts";

Deno.test("isFailure() is true only for the result of a benchmark that throws", async () => {
  const getResult = async (benchmark) =>
    (await new SampleSeries(benchmark).addSamples({ minRuns: 1, maxRuns: 1, ms: 0 })).result;
  assert.equal(isFailure(await getResult(() => Promise.reject(new Error("exit status 2")))), true);
  assert.equal(isFailure(await getResult(() => Promise.resolve({ ms: 1 }))), false);
});
