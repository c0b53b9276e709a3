import assert from "node:assert/strict";
import {
  buildBlockFixture,
  buildItemsFixture,
  buildTemplateFixture,
} from "../../testdata/support/exports.ts";
import { createDiskFixture, readFixture, WITH_SYMBOLIC_LINKS } from "../../testdata/support/fixture.ts";
import { DISK } from "../vfs/disk_file_system.ts";
import { Workspace } from "../workspace/workspace.ts";
import { writeExports } from "./write_exports.ts";

const STUDY = "-- study.synp --\n" +
  buildBlockFixture(
    "PROJECT p",
    'TEMPLATE "study.synt"',
    'INCLUDE ANNOTATIONS "a.syn"',
    'INCLUDE DATASET "data/a.toml"',
  ) +
  buildTemplateFixture(["id TEXT SOURCE"], { SOURCE: 'OPTIONAL id ON DATASET "id"' }) + buildItemsFixture() +
  '-- data/a.toml --\nid = "ana"\n-- old.json --\nold\n';

function createStudy() {
  const directory = createDiskFixture(readFixture(STUDY).files);
  const project = new Workspace().getProject(directory.path("study.synp"));
  const listNames = () => [...Deno.readDirSync(directory.root)].map(({ name }) => name).sort();
  /** Exports to `old.json` and `name`, and asserts a rejection that matches `reason` and changes no file. */
  const assertFails = async (name: string, reason: RegExp, content: Iterable<string> = "new") => {
    const before = listNames();
    const exports = [[directory.path("old.json"), "new"], [directory.path(name), content]]
      .map((file) => ({ files: new Map([file]), explicitPath: file[0] }));
    await assert.rejects(writeExports(DISK, exports, [project]), reason);
    assert.deepEqual([directory.read("old.json"), listNames()], ["old\n", before]);
  };
  return { ...directory, assertFails };
}

Deno.test(
  "writeExports() rejects an input file as a target, also through symbolic links",
  WITH_SYMBOLIC_LINKS,
  async () => {
    using directory = createStudy();
    Deno.symlinkSync(directory.path("data"), directory.path("alias"));
    Deno.symlinkSync(directory.path("a.syn"), directory.path("link.json"));
    for (const name of ["a.syn", "data/a.toml", "alias/a.toml", "link.json", "another.synp"]) {
      await directory.assertFails(name, /project's own file/);
    }
  },
);

Deno.test("writeExports() preserves existing files if a write fails", async () => {
  using directory = createStudy();
  const generateFailingChunks = function* () {
    yield "half";
    throw new Error("disk full");
  };
  await directory.assertFails("new.json", /disk full/, generateFailingChunks());
});

Deno.test("writeExports() rejects colliding and non-file targets before writing", async () => {
  using directory = createStudy();
  await directory.assertFails("old.json", /two exports/);
  await directory.assertFails("old.json/items.csv", /two exports/);
  await directory.assertFails("data", /is not a file/);
  await directory.assertFails("a.syn/items.csv", /is not a folder/);
});
