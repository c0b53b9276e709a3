/**
 * Generates a minimal project, scaled along the dimensions of a `Shape`.
 *
 * @module
 */

import { formatField } from "./interviews.ts";
import { createArray, Random } from "./random.ts";

export interface Shape {
  /** The number of annotation files, each with one source. */
  fileCount?: number;
  itemsPerFile?: number;
  sentencesPerQuote?: number;
  conceptCount?: number;
  /** Items use this many misspelled codes in place of the defined ones. */
  undefinedCodeCount?: number;
  uncitedEntryCount?: number;
  /** Puts an error on every line of every item. */
  hasErrors?: boolean;
}

const PROJECT = `PROJECT study
    TEMPLATE "study.synt"
    INCLUDE BIBLIOGRAPHY "study.bib"
    INCLUDE ANNOTATIONS "notes/*.syn"
    INCLUDE ONTOLOGY "study.syno"
END PROJECT
`;

const TEMPLATE = [
  "TEMPLATE study\n",
  "SOURCE FIELDS\n\tOPTIONAL place\nEND SOURCE FIELDS\n",
  "ITEM FIELDS\n\tREQUIRED quote, code\nEND ITEM FIELDS\n",
  "ONTOLOGY FIELDS\n\tREQUIRED description\nEND ONTOLOGY FIELDS\n",
  formatField("place", "TEXT", "SOURCE"),
  formatField("quote", "QUOTATION", "ITEM"),
  formatField("code", "CODE", "ITEM"),
  formatField("description", "TEXT", "ONTOLOGY"),
].join("\n");

export function* generateFromShape(shape: Shape): Iterable<[string, string]> {
  const {
    fileCount = 1,
    itemsPerFile = 20,
    sentencesPerQuote = 3,
    undefinedCodeCount = 0,
    uncitedEntryCount = 0,
  } = shape;
  const random = new Random(2);
  const concepts = random.generateNames(shape.conceptCount ?? 12);
  const misspelled = concepts.slice(0, undefinedCodeCount).map((name) => `${name}x`);

  const generateConcept = (name: string) =>
    `ONTOLOGY ${name}\n    description: ${name}. ${random.generateText(2)}\nEND ONTOLOGY\n`;
  const generateEntry = (index: number) =>
    `@article{source${index},\n  title = {${random.generateText(1)}},\n  year = {${
      random.nextInteger(1990, 2025)
    }},\n` +
    `  abstract = {${random.generateText(index < fileCount ? 1 : 30)}}\n}\n`;
  const generateItem = (sourceIndex: number, index: number) => {
    const quote = random.generateText(sentencesPerQuote);
    const codes = undefinedCodeCount
      ? misspelled[index % undefinedCodeCount]
      : random.pickSkewed(2, concepts).join(", ");
    return shape.hasErrors
      ? `ITEM @nobody${index}\n    qoute: ${quote}\n    code: ${codes}!\n    no colon here\nEND SOURCE`
      : `ITEM @source${sourceIndex}\n    quote: ${quote}\n    code: ${codes}\nEND ITEM\n`;
  };

  yield ["study.synp", PROJECT];
  yield ["study.synt", TEMPLATE];
  yield ["study.bib", createArray(fileCount + uncitedEntryCount, generateEntry).join("\n")];
  yield ["study.syno", concepts.map(generateConcept).join("\n")];
  for (let sourceIndex = 0; sourceIndex < fileCount; sourceIndex++) {
    const sourceBlock = `SOURCE @source${sourceIndex}\n    place: Porto\nEND SOURCE\n`;
    yield [
      `notes/${sourceIndex}.syn`,
      [sourceBlock, ...createArray(itemsPerFile, (index) => generateItem(sourceIndex, index))].join("\n"),
    ];
  }
}
