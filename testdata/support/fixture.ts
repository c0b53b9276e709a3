/**
 * In-memory projects, each defined by one string.
 *
 * `-- name --` starts a file. `$0` is the cursor. A line of carets marks a range in the line above, and may be
 * followed by a note. A default project file and template are added if the text has none.
 *
 * @module
 */

import { getRelativePath, join, normalizePath, resolve } from "../../compiler/base/paths.ts";
import { getDiagnosticCode } from "../../compiler/rules/diagnostic.ts";
import { Workspace } from "../../compiler/workspace/workspace.ts";

export const ROOT = resolve("/synesis-fixture/study");

/** Options of a test that creates symbolic links, which needs a privilege on Windows and has no effect in Wine. */
export const WITH_SYMBOLIC_LINKS = { ignore: Deno.build.os === "windows" };

export const DEFAULT_TEMPLATE = `TEMPLATE study

SOURCE FIELDS
    OPTIONAL place
END SOURCE FIELDS

ITEM FIELDS
    OPTIONAL quote, memo, code, chain, path, mood, effort, season, day
END ITEM FIELDS

ONTOLOGY FIELDS
    OPTIONAL description, topic, parent
END ONTOLOGY FIELDS

FIELD place TYPE TEXT SCOPE SOURCE END FIELD
FIELD quote TYPE QUOTATION
    DESCRIPTION The words as spoken
END FIELD
FIELD memo TYPE MEMO END FIELD
FIELD code TYPE CODE END FIELD
FIELD chain TYPE CHAIN
    ARITY >= 2
    RELATIONS
        ENABLES: makes it possible
        LIMITS: holds it back
    END RELATIONS
END FIELD
FIELD path TYPE CHAIN ARITY >= 2 END FIELD
FIELD mood TYPE SCALE FORMAT [1..5] END FIELD
FIELD effort TYPE ORDERED
    VALUES
        [1] Light: an hour
        [2] Heavy: a day
    END VALUES
END FIELD
FIELD season TYPE ENUMERATED
    VALUES
        Spring: sowing
        Autumn: harvest
    END VALUES
END FIELD
FIELD day TYPE DATE END FIELD
FIELD description TYPE TEXT SCOPE ONTOLOGY END FIELD
FIELD topic TYPE TOPIC SCOPE ONTOLOGY END FIELD
FIELD parent TYPE CHAIN SCOPE ONTOLOGY ARITY >= 2 END FIELD
`;

const INCLUDES = [["bib", "BIBLIOGRAPHY"], ["syn", "ANNOTATIONS"], ["syno", "ONTOLOGY"]];

export interface Mark {
  name: string;
  start: number;
  end: number;
  note: string;
}

/** Splits `text` into the header before the first `-- name --` and the files after it. */
export function splitFiles(text: string) {
  const [header, ...rest] = text.split(/^-- (.+) --\n/m);
  const files = new Map<string, string>();
  for (let index = 0; index < rest.length; index += 2) files.set(rest[index], rest[index + 1]);
  return { header, files };
}

/** Returns the files of a fixture by relative path, with the cursor and range markers removed. */
export function readFixture(text: string, { eol = "\n" } = {}) {
  const files = new Map<string, string>();
  const marks: Mark[] = [];
  let cursor: { name: string; offset: number } | undefined;
  for (const [name, markedText] of splitFiles(text).files) {
    let content = "";
    let lineStart = 0;
    for (const line of markedText.split(/(?<=\n)/)) {
      const [, carets, note] = /^( *\^[ ^]*)(.*)\n?$/.exec(line) ?? [];
      for (const caretRun of carets?.matchAll(/\^+/g) ?? []) {
        marks.push({
          name,
          start: lineStart + caretRun.index,
          end: lineStart + caretRun.index + caretRun[0].length,
          note,
        });
      }
      if (carets) continue;
      lineStart = content.length;
      if (line.includes("$0")) cursor = { name, offset: lineStart + line.indexOf("$0") };
      content += line.replace("$0", "").replace("\n", eol);
    }
    files.set(name, content);
  }

  const filterByExtension = (extension: string) =>
    [...files.keys()].filter((name) => name.endsWith(`.${extension}`));
  if (filterByExtension("synp").length === 0) {
    const includes = INCLUDES.flatMap(([extension, kind]) =>
      filterByExtension(extension).map((name) => `    INCLUDE ${kind} "${name}"\n`)
    );
    files.set(
      "study.synp",
      `PROJECT study\n    TEMPLATE "${filterByExtension("synt")[0] ?? "study.synt"}"\n${
        includes.join("")
      }END PROJECT\n`,
    );
  }
  if (filterByExtension("synt").length === 0) files.set("study.synt", DEFAULT_TEMPLATE);
  return { files, marks, cursor, projectName: filterByExtension("synp")[0] };
}

/** Opens a fixture's files as buffers of a workspace. `project` and `snapshot` reflect later edits. */
export function createMemoryFixture(text: string, options = {}) {
  const { files, marks, cursor, projectName } = readFixture(text, options);
  const workspace = new Workspace();
  const path = (name: string) => join(ROOT, name);
  for (const [name, content] of files) workspace.vfs.open(path(name), content);
  return {
    workspace,
    path,
    marks,
    cursor: cursor && { path: path(cursor.name), offset: cursor.offset },
    get project() {
      return workspace.getProject(path(projectName));
    },
    get snapshot() {
      return workspace.getSnapshot(path(projectName));
    },
    get diagnostics() {
      return [...this.snapshot.diagnostics.values()].flat();
    },
    /** Each diagnostic as `file:line CODE underlined-text`. */
    get summary() {
      return this.diagnostics.map((diagnostic) =>
        `${getRelativePath(ROOT, diagnostic.file.path)}:${
          diagnostic.file.getPosition(diagnostic.start).line + 1
        } ${getDiagnosticCode(diagnostic).slice(8)} ${diagnostic.file.slice(diagnostic)}`
      );
    },
  };
}

/** Writes `files` into a new temporary directory, which is removed on disposal. */
export function createDiskFixture(
  files: Iterable<readonly [string, string | Uint8Array]>,
  prefix = "synesis-",
) {
  const root = normalizePath(Deno.realPathSync(Deno.makeTempDirSync({ prefix })));
  const write = (name: string, content: string | Uint8Array) => {
    Deno.mkdirSync(join(root, name, ".."), { recursive: true });
    Deno.writeFileSync(
      join(root, name),
      typeof content === "string" ? new TextEncoder().encode(content) : content,
    );
  };
  for (const [name, content] of files) write(name, content);
  return {
    root,
    write,
    path: (name: string) => join(root, name),
    read: (name: string) => Deno.readTextFileSync(join(root, name)),
    [Symbol.dispose]: () => Deno.removeSync(root, { recursive: true }),
  };
}
