import assert from "node:assert/strict";
import { writeOutput } from "./output.ts";

Deno.test("writeOutput() writes all bytes to a sink that makes partial writes", () => {
  const receivedBytes = [];
  const writeSync = (bytes) => (receivedBytes.push(...bytes.subarray(0, 3)), Math.min(bytes.length, 3));
  writeOutput({ writeSync }, ["coesão ", "", "🌱🌱"]);
  assert.equal(new TextDecoder().decode(new Uint8Array(receivedBytes)), "coesão 🌱🌱");
});
