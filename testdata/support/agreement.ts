/**
 * Small projects with several coders.
 *
 * @module
 */

import { join } from "../../compiler/base/paths.ts";
import { MemoryFileSystem } from "../../compiler/vfs/memory_file_system.ts";
import { ROOT } from "./fixture.ts";

const printValues = (printEntry: (index: number) => string) =>
  `VALUES\n${[1, 2, 3, 4, 5].map((index) => `${printEntry(index)}: a value\n`).join("")}END VALUES`;

export const TEMPLATE = `SOURCE FIELDS
    OPTIONAL summary
END SOURCE FIELDS
ITEM FIELDS
    OPTIONAL code
    OPTIONAL quote, coder, memo, kind, rank, score
    OPTIONAL BUNDLE chain, sign
END ITEM FIELDS
ONTOLOGY FIELDS
    OPTIONAL description, use
END ONTOLOGY FIELDS
FIELD summary TYPE TEXT SCOPE SOURCE END FIELD
FIELD quote TYPE QUOTATION END FIELD
FIELD coder TYPE TEXT END FIELD
FIELD memo TYPE MEMO END FIELD
FIELD code TYPE CODE END FIELD
FIELD kind TYPE ENUMERATED
${printValues((index) => `K${index}`)}
END FIELD
FIELD rank TYPE ORDERED
${printValues((index) => `[${index}] R${index}`)}
END FIELD
FIELD score TYPE SCALE FORMAT [1..5] END FIELD
FIELD chain TYPE CHAIN ARITY >= 2
RELATIONS
HELPS: a relation
END RELATIONS
END FIELD
FIELD sign TYPE ENUMERATED
VALUES
Plus: more
Minus: less
END VALUES
END FIELD
FIELD description TYPE TEXT SCOPE ONTOLOGY END FIELD
FIELD use TYPE CODE SCOPE ONTOLOGY ROLE USE END FIELD
`;

type Files = Record<string, string>;

export function printItem(fields: Record<string, string | number | string[]>, source = "s"): string {
  const lines = Object.entries(fields).flatMap(([name, values]) =>
    [values].flat().map((text) => `    ${name}: ${text}\n`)
  );
  return `ITEM @${source}\n${lines.join("")}END ITEM\n`;
}

/** Returns the files of a project with `items` and their sources. `overrides` replace or add files. */
export function printStudy(items: readonly string[], overrides: Files = {}): Files {
  const keys = new Set(items.join("").match(/(?<=^ITEM )@\w+/gm));
  return {
    "study.synp":
      'PROJECT study\nTEMPLATE "study.synt"\nINCLUDE ANNOTATIONS "*.syn"\nINCLUDE ONTOLOGY "codes.syno"\nEND PROJECT\n',
    "study.synt": TEMPLATE,
    "codes.syno":
      "ONTOLOGY A\n    description: First\nEND ONTOLOGY\nONTOLOGY B\n    description: Second\nEND ONTOLOGY\n" +
      "ONTOLOGY Old\n    use: A\nEND ONTOLOGY\n",
    "items.syn": items.join(""),
    "sources.syn": [...keys].map((key) => `SOURCE ${key}\nEND SOURCE\n`).join(""),
    ...overrides,
  };
}

/** `projects` are by directory, relative to `ROOT`. */
export function createFileSystem(projects: Record<string, Files>): MemoryFileSystem {
  return new MemoryFileSystem(
    Object.entries(projects).flatMap(([directory, files]) =>
      Object.entries(files).map(([name, text]): [string, string] => [join(ROOT, directory, name), text])
    ),
  );
}
