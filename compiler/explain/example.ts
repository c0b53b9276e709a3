/**
 * Every example in the manual is a complete project, so that a test can check it. An example specifies only
 * the parts that it overrides in the base project, and those that it displays.
 *
 * @module
 */

import {
  type ExampleVersion,
  formatBlock,
  formatClauses,
  formatConcept,
  formatField,
  formatItem,
  formatRelations,
  formatSource,
  formatValues,
  indentExample,
  joinExampleLines,
  selectExampleVersion,
} from "./notation.ts";

/**
 * The parts of the base project, by file and in order. An empty part is a placeholder for examples to
 * override.
 */
const BASE_FILES = {
  "study.synp": {
    projectHeader: "PROJECT study",
    template: indentExample('TEMPLATE "study.synt"'),
    includeBibliography: indentExample('INCLUDE BIBLIOGRAPHY "refs.bib"'),
    includeAnnotations: indentExample('INCLUDE ANNOTATIONS "notes.syn"'),
    includeOntology: indentExample('INCLUDE ONTOLOGY "concepts.syno"'),
    inProject: "",
    projectEnd: "END PROJECT",
  },
  "study.synt": {
    sourceClauses: formatClauses("SOURCE", "OPTIONAL area, visited"),
    itemClauses: formatClauses("ITEM", "REQUIRED quote", "OPTIONAL code, chain, memo, tone, effort"),
    conceptClauses: formatClauses("ONTOLOGY", "OPTIONAL description, topic"),
    area: formatField(
      "area TYPE ENUMERATED",
      "SCOPE SOURCE",
      formatValues("Town: built up", "Country: open land"),
    ),
    visited: formatField("visited TYPE DATE", "SCOPE SOURCE"),
    quote: formatField("quote TYPE QUOTATION", "SCOPE ITEM"),
    code: formatField("code TYPE CODE", "SCOPE ITEM"),
    chain: formatField(
      "chain TYPE CHAIN",
      "SCOPE ITEM",
      "ARITY >= 2",
      formatRelations("RAISES: makes stronger"),
    ),
    memo: formatField("memo TYPE MEMO", "SCOPE ITEM"),
    tone: formatField(
      "tone TYPE ORDERED",
      "SCOPE ITEM",
      formatValues("[1] Cold: distant", "[2] Warm: friendly"),
    ),
    effort: formatField("effort TYPE SCALE", "SCOPE ITEM", "FORMAT [1..5]"),
    description: formatField("description TYPE TEXT", "SCOPE ONTOLOGY"),
    topic: formatField("topic TYPE TOPIC", "SCOPE ONTOLOGY"),
    newFields: "",
  },
  "notes.syn": {
    source: formatSource("@ana"),
    firstItem: formatItem("code: Trust, Care"),
    notes: "",
  },
  "concepts.syno": {
    trust: formatConcept("Trust"),
    care: formatConcept("Care"),
    newConcepts: "",
  },
  "refs.bib": {
    entries: joinExampleLines(
      "@misc{ana, title = {First interview}}",
      "@misc{ben, title = {Second interview}}",
    ),
  },
};

type BaseFiles = typeof BASE_FILES;
type Part = { [File in keyof BaseFiles]: keyof BaseFiles[File] }[keyof BaseFiles];

/** Replacements for parts of the base project, and further files by path, in the notation of `notation.ts`. */
export type Example = Partial<Record<Part, string>> & { files?: Record<string, string> };

/** The default text of each part, for an example that displays a part without changing it. */
export const BASE: Record<Part, string> = Object.assign({}, ...Object.values(BASE_FILES));

/** The key in `Example.files` of the command line that checks the example, if it needs options. */
export const COMMAND_LISTING = "command line";

export interface Listing {
  file: string;
  text: string;
}

/** Returns the text that the example adds or overrides in each file, including diff markers. */
export function getExampleListings({ files = {}, ...parts }: Example): Listing[] {
  const overriddenListings = Object.entries(BASE_FILES).map(([file, base]) => ({
    file,
    text: joinExampleLines(...Object.keys(base).flatMap((part) => parts[part as Part] || [])),
  }));
  const addedListings = Object.entries(files).map(([file, text]) => ({ file, text }));
  return [...overriddenListings, ...addedListings].filter(({ text }) => text !== "");
}

/** Returns all the files of `version` of `example`. A file that is empty in that version is omitted. */
export function buildExampleFiles(example: Example, version: ExampleVersion): Listing[] {
  return getExampleListings({ ...BASE, ...example })
    .map(({ file, text }) => ({ file, text: selectExampleVersion(text, version) }))
    .filter(({ text }) => text !== "");
}

/** Returns an example with `texts` inside the `PROJECT` block. */
export const createProjectExample = (...texts: string[]): Example => ({
  inProject: indentExample(joinExampleLines(...texts)),
});

export const formatExportBlock = (header: string, ...body: string[]): string =>
  formatBlock("EXPORT", header, ...body);
