import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "npm:playwright-core@1.66.1";

export function findChromium(): string | undefined {
  return Deno.env.get("PATH")!.split(delimiter).map((directory) => join(directory, "chromium")).find(
    existsSync,
  );
}

export function launchBrowser(): Promise<Browser> {
  const executablePath = findChromium();
  assert.ok(executablePath, "These tests need `chromium` on PATH");
  const disabledFeatures = ["gpu", "quic", "background-networking", "component-update", "sync"];
  return chromium.launch({
    executablePath,
    args: ["--no-first-run", ...disabledFeatures.map((name) => `--disable-${name}`)],
  });
}
