import assert from "node:assert/strict";
import { join } from "../compiler/base/paths.ts";
import { recoverActiveProjects } from "../lsp/core/recovery.ts";
import { Session } from "../lsp/core/session.ts";
import { Client } from "../lsp/protocol/client.ts";
import { buildSynesisArgv, createSynesisCommand, runSynesisSync } from "../testdata/support/cli.ts";
import { createDiskFixture, readFixture } from "../testdata/support/fixture.ts";

const UNIX_ONLY = { ignore: Deno.build.os === "windows" };

const buildAnnotations = (key, itemCount) =>
  `SOURCE @${key}\nEND SOURCE\n${`ITEM @${key}\n    code: Trust\nEND ITEM\n`.repeat(itemCount)}`;

/** The glob matches any name, including a stale temporary file. `.vscode` bounds the search for sibling projects. */
const PROJECT_FIXTURE = `
-- study.synp --
PROJECT p
    TEMPLATE "study.synt"
    INCLUDE ANNOTATIONS "notes/*"
    INCLUDE ONTOLOGY "c.syno"
END PROJECT
-- notes/a.syn --\n${buildAnnotations("a", 1)}-- notes/b.syn --\n${buildAnnotations("b", 400)}-- c.syno --
ONTOLOGY Trust
END ONTOLOGY
-- .vscode/settings.json --
-- old.json --
old
-- tables/items.csv --
bibref,source_file,source_line,source_column
`;

const WRITE_COMMANDS = [
  ["export", "--json", "old.json", "--csv", "tables"],
  ["rename", "Trust", "Faith"],
];

function readFileTree(root, directory = "") {
  return [...Deno.readDirSync(join(root, directory))].flatMap(({ name, isDirectory }) => {
    const path = join(directory, name);
    return isDirectory ? readFileTree(root, path) : [[path, Deno.readTextFileSync(join(root, path))]];
  }).sort();
}

function runInShell(cwd, script, argv) {
  const { code, signal, stderr } = new Deno.Command("sh", {
    args: ["-c", script, "sh", ...argv],
    cwd,
    env: { LC_ALL: "C", NO_COLOR: "1" },
  }).outputSync();
  return { code, signal, stderr: new TextDecoder().decode(stderr) };
}

/** Returns a Deno flag that makes the program send itself `signal` after its first rename. */
const buildSignalPreloadFlag = (signal) =>
  `--preload=data:text/javascript,${
    encodeURIComponent(`
      const { renameSync } = Deno;
      Deno.renameSync = (...paths) => {
        Deno.renameSync = renameSync;
        renameSync(...paths);
        Deno.kill(Deno.pid, "${signal}");
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
      };`)
  }`;

for (const args of WRITE_COMMANDS) {
  Deno.test(
    `${args[0]} changes no file and reports the cause when a write exceeds the file size limit`,
    UNIX_ONLY,
    () => {
      using disk = createDiskFixture(readFixture(PROJECT_FIXTURE).files);
      const before = readFileTree(disk.root);
      // Populates Deno's cache before the file size limit applies.
      runSynesisSync([args[0], "--help"]);
      const { code, stderr } = runInShell(
        disk.root,
        'trap "" XFSZ; ulimit -f 8; exec "$@"',
        buildSynesisArgv(args),
      );
      assert.equal(code, 2, stderr);
      assert.match(stderr, /^error: .*File too large/m);
      assert.deepEqual(readFileTree(disk.root), before);
    },
  );

  Deno.test(`check rolls back the transaction of a killed ${args[0]}`, UNIX_ONLY, () => {
    using disk = createDiskFixture(readFixture(PROJECT_FIXTURE).files);
    const before = readFileTree(disk.root);
    const { signal, stderr } = runInShell(
      disk.root,
      'exec "$@"',
      buildSynesisArgv(args, [buildSignalPreloadFlag("SIGKILL")]),
    );
    assert.equal(signal, "SIGKILL", stderr);
    assert.notDeepEqual(readFileTree(disk.root).filter(([path]) => !/(^|\/)\.[_s]/.test(path)), before);
    const checkOutput = runSynesisSync(["check", "--strict"], { cwd: disk.root });
    assert.deepEqual([checkOutput.code, readFileTree(disk.root)], [0, before]);
    assert.match(checkOutput.stderr, /interrupted write .* has been undone/);
  });

  Deno.test(`${args[0]} rolls back on SIGINT and SIGTERM`, UNIX_ONLY, () => {
    using disk = createDiskFixture(readFixture(PROJECT_FIXTURE).files);
    const before = readFileTree(disk.root);
    for (const [signal, status] of [["SIGINT", 130], ["SIGTERM", 143]]) {
      const { code, stderr } = runInShell(
        disk.root,
        'exec "$@"',
        buildSynesisArgv(args, [buildSignalPreloadFlag(signal)]),
      );
      assert.deepEqual([code, readFileTree(disk.root)], [status, before], stderr);
    }
  });
}

Deno.test("init completes after a killed init", UNIX_ONLY, () => {
  using disk = createDiskFixture([]);
  runInShell(disk.root, 'exec "$@"', buildSynesisArgv(["init", "new"], [buildSignalPreloadFlag("SIGKILL")]));
  assert.equal(runSynesisSync(["init", "new"], { cwd: disk.root }).stdout.match(/^created/gm).length, 7);
  assert.equal(readFileTree(disk.root).length, 7);
});

Deno.test("recoverActiveProjects() rolls back a killed rename", UNIX_ONLY, async () => {
  using disk = createDiskFixture(readFixture(PROJECT_FIXTURE).files);
  const before = readFileTree(disk.root);
  runInShell(
    disk.root,
    'exec "$@"',
    buildSynesisArgv(WRITE_COMMANDS[1], [buildSignalPreloadFlag("SIGKILL")]),
  );
  const session = new Session(new Client());
  session.activateProject(disk.path("study.synp"));
  const messages = [];
  await recoverActiveProjects({ sendNotification: (_, { message }) => messages.push(message) }, session);
  assert.deepEqual([readFileTree(disk.root), messages.length], [before, 1]);
});

Deno.test("two concurrent renames are both applied", async () => {
  const sources = Array.from({ length: 100 }, (_, index) => [
    `notes/s${index}.syn`,
    buildAnnotations(`s${index}`, 1).replace("Trust", "Trust, Fear"),
  ]);
  using disk = createDiskFixture([...readFixture(PROJECT_FIXTURE).files, ...sources]);
  const renames = [["Trust", "Faith"], ["Fear", "Dread"]].map((names) =>
    createSynesisCommand(["rename", ...names], { cwd: disk.root }).output()
  );
  assert.deepEqual((await Promise.all(renames)).map(({ code }) => code), [0, 0]);
  for (const [name] of sources) assert.match(disk.read(name), /code: Faith, Dread/);
});

Deno.test("a command exits with 0 and prints no error on a broken pipe", UNIX_ONLY, () => {
  using disk = createDiskFixture(
    readFixture(`-- a.syn --\n${buildAnnotations("a", 5000)}-- c.syno --\nONTOLOGY Trust\nEND ONTOLOGY\n`)
      .files,
  );
  for (const args of [["query", "Trust"], ["rename", "Trust", "Faith", "--dry-run"]]) {
    const { stderr } = runInShell(
      disk.root,
      '{ "$@"; echo "status $?" >&2; } | head -c 1',
      buildSynesisArgv(args),
    );
    assert.match(stderr, /^status 0$/m);
    assert.doesNotMatch(stderr, /error|pipe/i);
  }
});

Deno.test("check terminates on symlink cycles and reads each file once", UNIX_ONLY, () => {
  using disk = createDiskFixture(readFixture(PROJECT_FIXTURE.replace("notes/*", "notes/**/*.syn")).files);
  for (
    const [link, target] of [["notes/up", ".."], ["notes/here", "."], ["ping", "pong"], ["pong", "ping"]]
  ) {
    Deno.symlinkSync(target, disk.path(link));
  }
  const { code, stdout } = runSynesisSync(["check", "--strict"], { cwd: disk.root });
  assert.equal(code, 0, stdout);
});
