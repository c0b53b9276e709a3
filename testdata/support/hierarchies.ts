/**
 * Builds fixtures with a hierarchy of the concepts `c0`, `c1`, ….
 *
 * @module
 */

import { readFixture } from "./fixture.ts";

export const ROLE_TEMPLATE = `ITEM FIELDS
    OPTIONAL quote, code, chain
END ITEM FIELDS
ONTOLOGY FIELDS
    OPTIONAL kind_of, part_of, use, term, also, gloss, usage, topic, reach, parent
END ONTOLOGY FIELDS
FIELD quote TYPE QUOTATION END FIELD
FIELD code TYPE CODE END FIELD
FIELD chain TYPE CHAIN
    ARITY >= 2
    RELATIONS
        IS: is a kind of
        MEETS: is seen with
    END RELATIONS
END FIELD
FIELD topic TYPE TOPIC SCOPE ONTOLOGY END FIELD
FIELD parent TYPE CHAIN SCOPE ONTOLOGY ARITY >= 2 END FIELD
FIELD reach TYPE ORDERED SCOPE ONTOLOGY
    VALUES
        [1] Near: within the district
        [2] Far: across town
    END VALUES
END FIELD
${
  [
    ["kind_of", "CODE", "HIERARCHY KIND"],
    ["part_of", "CODE", "HIERARCHY PART"],
    ["use", "CODE", "USE"],
    ["term", "TEXT", "LABEL PREFERRED"],
    ["also", "TEXT", "LABEL ALTERNATIVE"],
    ["gloss", "TEXT", "NOTE DEFINITION"],
    ["usage", "TEXT", "NOTE USAGE"],
  ].map(([name, type, role]) => `FIELD ${name} TYPE ${type} SCOPE ONTOLOGY\n    ROLE ${role}\nEND FIELD\n`)
    .join("")
}`;

function formatBlock(header: string, fields: readonly string[]) {
  return `${[header, ...fields].join("\n    ")}\nEND ${header.split(" ")[0]}\n`;
}

export const buildConceptFixture = (name: string, ...fields: string[]) =>
  formatBlock(`ONTOLOGY ${name}`, fields);

/** Formats a SOURCE block and its ITEM blocks. Each of `items` holds one item's field lines. */
export const buildSourceFixture = (key: string, ...items: string[]) =>
  formatBlock(`SOURCE @${key}`, []) +
  items.map((fields) => formatBlock(`ITEM @${key}`, fields.split("\n"))).join("");

/** Returns fixture text that uses `ROLE_TEMPLATE`. `blocks` is inserted into the project file. */
export function buildRoleFixture(concepts: readonly string[], sources: readonly string[], blocks = "") {
  const text = `-- study.synt --\n${ROLE_TEMPLATE}-- a.syno --\n${concepts.join("")}-- a.syn --\n${
    sources.join("")
  }`;
  const manifest = readFixture("-- a.syn --\n-- a.syno --\n").files.get("study.synp")!;
  return `${text}-- study.synp --\n${manifest.replace("END PROJECT", () => `${blocks}\nEND PROJECT`)}`;
}

const formatConceptNames = (indexes: readonly number[]) => indexes.map((index) => `c${index}`).join(", ");

/** `parents` holds the parent indexes of each concept, and `items` the concept indexes of each item. */
export function buildHierarchyFixture(parents: readonly number[][], items: readonly number[][], blocks = "") {
  const concepts = parents.map((parentIndexes, index) =>
    parentIndexes.length > 0
      ? buildConceptFixture(`c${index}`, `kind_of: ${formatConceptNames(parentIndexes)}`)
      : buildConceptFixture(`c${index}`)
  );
  const annotations = buildSourceFixture("ana") +
    items.map((codes) => formatBlock("ITEM @ana", [`code: ${formatConceptNames(codes)}`])).join("");
  return buildRoleFixture(concepts, [annotations], blocks);
}

/** Generators of parent lists. `c0` is the root and the last concept is the deepest. */
export const SHAPES = {
  chain: (length: number) => Array.from({ length }, (_, index) => index > 0 ? [index - 1] : []),
  cycle: (length: number) => Array.from({ length }, (_, index) => [(index + length - 1) % length]),
  /** Stacked diamonds, each of which doubles the path count. `length` must be 3n + 1. */
  ladder: (length: number) =>
    Array.from(
      { length },
      (_, index) => index === 0 ? [] : index % 3 === 0 ? [index - 2, index - 1] : [index - index % 3],
    ),
};
