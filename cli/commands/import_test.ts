import assert from "node:assert/strict";
import { join } from "../../compiler/base/paths.ts";
import { createDiskFixture } from "../../testdata/support/fixture.ts";
import * as refi from "../../testdata/support/refi_qda.ts";

async function runSynesis(cwd: string, ...args: string[]) {
  const root = join(import.meta.dirname!, "..", "..");
  const flags = ["-q", "--no-lock", "-P=synesis", "--config", join(root, "deno.json")];
  const { code, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["run", ...flags, join(root, "main.ts"), ...args, "--lang", "en"],
    cwd,
  }).output();
  return { code, stdout: new TextDecoder().decode(stdout), stderr: new TextDecoder().decode(stderr) };
}

Deno.test("import writes a project that passes check --strict, and rejects a non-empty output directory", async () => {
  using directory = createDiskFixture([["flood.qdpx", Deno.readFileSync(refi.QUALCODER_SAMPLE)], [
    "flood/.git/HEAD",
    "",
  ]]);
  assert.deepEqual(await runSynesis(directory.root, "import", "flood.qdpx", "flood"), {
    code: 0,
    stdout: "Imported into flood. Sources: 2, items: 16, codes: 8\n",
    stderr: "Cases linked to no source, kept only in notes/: 2\n",
  });
  assert.equal((await runSynesis(directory.root, "check", "--strict", "flood")).code, 0);

  directory.write("flood/template.synt", "mine");
  const secondImport = await runSynesis(directory.root, "import", "flood.qdpx", "flood");
  assert.deepEqual([secondImport.code, directory.read("flood/template.synt")], [2, "mine"]);
  assert.match(secondImport.stderr, /never overwrites/);
});

Deno.test("import creates no file if it rejects the input", async () => {
  using directory = createDiskFixture([[
    "truncated.qdpx",
    Deno.readFileSync(refi.QUALCODER_SAMPLE).slice(0, 2000),
  ]]);
  const { code, stderr } = await runSynesis(directory.root, "import", "truncated.qdpx", "new");
  assert.deepEqual([code, [...Deno.readDirSync(directory.root)].length], [2, 1]);
  assert.match(stderr, /cannot be unpacked/);
});

Deno.test("import --encoding decodes a non-UTF-8 text, and query finds an excerpt by its speaker", async () => {
  const body = `${refi.createCodebookXml(refi.createCodeXml("bo", "Bo"), refi.createCodeXml("Bus"))}
    <Variables><Variable guid="v" name="Age"/></Variables>
    <Cases><Case guid="bo" name="Bo">${refi.createVariableValue("v", "67")}</Case></Cases>
    <Sources>${
    refi.createTextSourceXml(
      refi.createSelectionXml(0, 4, refi.createCodingXml("bo")) +
        refi.createSelectionXml(2, 3, refi.createCodingXml("Bus")),
    )
  }</Sources>`;
  using directory = createDiskFixture([[
    "in.qdpx",
    refi.createQdpx(body, new Uint8Array([0x41, 0x20, 0xe9, 0x2e])),
  ]]);
  const runImport = (encoding: string) =>
    runSynesis(directory.root, "import", "in.qdpx", "out", "--encoding", encoding);
  const rejected = await runImport("ansi");
  assert.deepEqual([rejected.code, /--encoding cannot be `ansi`/.test(rejected.stderr)], [2, true]);
  assert.equal((await runImport("latin1")).code, 0);
  const { stdout } = await runSynesis(directory.path("out"), "query", "Bus and case = Bo and age > 60");
  assert.match(stdout, /é/);
});
