import assert from "node:assert/strict";
import { createDiskFixture } from "../../../testdata/support/fixture.ts";
import { dirname } from "../../base/paths.ts";
import { createInsertion } from "../../text/text_edit.ts";
import { TextFile } from "../../text/text_file.ts";
import { DISK } from "../disk_file_system.ts";
import { runTransaction } from "./run.ts";
import { toFileChanges } from "./source_change.ts";

const saveEdits = (edits) =>
  runTransaction(DISK, [dirname(edits[0].file.path)], () => toFileChanges(DISK, { edits }));

const createPrefixEdit = (path: string, text: string) => createInsertion(new TextFile(path, text), 0, "new ");
const ignore = Deno.build.os === "windows";

Deno.test(
  "saving edits keeps a byte order mark, line endings, permissions and links",
  { ignore },
  async () => {
    using disk = createDiskFixture([["real.syn", "\ufeffa\r\nb\n"]]);
    Deno.chmodSync(disk.path("real.syn"), 0o640);
    Deno.symlinkSync("real.syn", disk.path("link.syn"));
    await saveEdits([
      createPrefixEdit(disk.path("link.syn"), "a\r\nb\n"),
      createPrefixEdit(disk.path("fresh.syno"), ""),
    ]);
    assert.deepEqual(
      Deno.readFileSync(disk.path("real.syn")),
      new TextEncoder().encode("\ufeffnew a\r\nb\n"),
    );
    assert.equal(Deno.statSync(disk.path("real.syn")).mode! & 0o777, 0o640);
    assert.ok(Deno.lstatSync(disk.path("link.syn")).isSymlink);
    assert.equal(disk.read("fresh.syno"), "new ");
  },
);

Deno.test(
  "saving edits writes nothing if a file was modified, created or deleted, or is read-only",
  { ignore },
  async () => {
    using disk = createDiskFixture([["a", "a"], ["b", "typed since"], ["locked", "c"]]);
    Deno.chmodSync(disk.path("locked"), 0o444);
    const cases = [["b", "b", /meantime/], ["b", "", /meantime/], ["gone", "x", /meantime/], [
      "locked",
      "c",
      /read-only/,
    ]];
    for (const [name, text, message] of cases as [string, string, RegExp][]) {
      await assert.rejects(
        saveEdits([createPrefixEdit(disk.path("a"), "a"), createPrefixEdit(disk.path(name), text)]),
        message,
      );
    }
    assert.deepEqual(["a", "b", "locked"].map(disk.read), ["a", "typed since", "c"]);
  },
);
