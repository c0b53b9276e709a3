import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { stop, transform } from "npm:esbuild@0.28.2";
import { createDiskFixture } from "../testdata/support/fixture.ts";
import { runCommand } from "../testdata/support/install.ts";
import { buildBundle, REPOSITORY } from "./bundle.ts";

/** The members of `Deno` that reach only files, the terminal and the process itself. */
const ALLOWED_DENO_MEMBERS =
  /^(\w+Sync|args|build|consoleSize|cwd|env|errors|exit|noColor|pid|SeekMode|std(in|out|err)|version|watchFs|(add|remove)SignalListener)$/;
const ALLOWED_BUILTINS = /^(buffer|crypto|events|fs|fs\/promises|os|path|process|stream|url|util|zlib)$/;
const FORBIDDEN_GLOBALS = [
  "fetch",
  "XMLHttpRequest",
  "WebSocket",
  "WebSocketStream",
  "WebTransport",
  "EventSource",
  "Worker",
];

/** Returns the network, subprocess and unreviewed APIs that `code` references. Strings and comments are ignored. */
async function findForbiddenApis(code) {
  const define = Object.fromEntries(
    [...FORBIDDEN_GLOBALS, "Deno"].flatMap((
      name,
    ) => [[name, `GLOBAL_${name}`], [`globalThis.${name}`, `GLOBAL_${name}`]]),
  );
  const marked = (await transform(code, { define })).code;
  const listMatches = (pattern) => Array.from(marked.matchAll(pattern), (match) => match[1]);
  return [
    ...listMatches(/\bGLOBAL_(\w+)/g).filter((name) => FORBIDDEN_GLOBALS.includes(name)),
    ...listMatches(/\bGLOBAL_Deno\??\.(\w+)/g).filter((name) =>
      name.startsWith("spawn") || !ALLOWED_DENO_MEMBERS.test(name)
    ),
    ...listMatches(/\b(?:getBuiltinModule\(|import\(|from )"(?!\.)(?:node:)?([\w/]+)"/g).filter((name) =>
      !ALLOWED_BUILTINS.test(name)
    ),
  ];
}

Deno.test({ name: "the bundle", sanitizeOps: false, sanitizeResources: false }, async (t) => {
  using fixture = createDiskFixture([]);
  await buildBundle(fixture.path("dist"));
  const runDeno = (args, expectedCode) =>
    runCommand([Deno.execPath(), "run", "-RE", "--no-config", "--no-npm", ...args], {
      cwd: fixture.root,
      env: { LC_ALL: "C" },
    }, expectedCode);

  await t.step("references no network or subprocess API", async () => {
    const sample =
      `fetch(u); new Deno.Command(c); Deno.connect(o); import("node:net"); Deno.statSync("fetch(")`;
    assert.deepEqual(await findForbiddenApis(sample), ["fetch", "Command", "connect", "net"]);
    const findings = [];
    for (const { name } of Deno.readDirSync(fixture.path("dist"))) {
      if (name.endsWith(".json")) continue;
      findings.push(
        ...(await findForbiddenApis(fixture.read(`dist/${name}`))).map((api) => `${name}: ${api}`),
      );
    }
    await stop();
    assert.deepEqual(findings, []);
  });

  await t.step("has a library that works as a single file", () => {
    fixture.write("mod.js", fixture.read("dist/mod.js"));
    fixture.write(
      "script.js",
      `import { openProject } from "./mod.js";
      const project = await openProject(Deno.args[0]);
      console.log(\`\${(await project.query("Trust and garden = Rooftop")).length}\`);`,
    );
    assert.equal(runDeno(["script.js", join(REPOSITORY, "testdata/example/gardens.synp")]), "2\n");
  });

  await t.step("prints one sentence on an old Deno", () => {
    fixture.write(
      "old.js",
      `Object.defineProperty(Deno, "version", { value: { deno: "2.8.3" } });
      await import("${pathToFileURL(fixture.path("dist/main.js"))}");`,
    );
    assert.equal(
      runDeno(["old.js"], 2),
      "synesis needs Deno 2.9 or later, and this is 2.8.3: run `deno upgrade`.\n",
    );
  });
});
