/**
 * Generates a study of many small files: one TOML record and one annotation file for each source.
 *
 * @module
 */

import { createArray, Random } from "./random.ts";
import { generateFromShape } from "./shapes.ts";

export function* generateRecordStudy(recordCount: number): Iterable<[string, string]> {
  const random = new Random(3);
  for (
    const [path, text] of generateFromShape({ fileCount: recordCount, itemsPerFile: 4, conceptCount: 100 })
  ) {
    yield [path, addDataset(text)];
  }
  for (let index = 0; index < recordCount; index++) {
    const generateEvent = () =>
      `[[events]]\nyear = ${random.nextInteger(1990, 2025)}\ntitle = "${random.generateText(1)}"\n`;
    const person = `[person]\nid = "source${index}"\nsummary = "${random.generateText(4)}"\n`;
    yield [`records/${index}.toml`, [person, ...createArray(12, generateEvent)].join("\n")];
  }
}

/** Extends the project file and the template, and returns any other `text` unchanged. */
function addDataset(text: string): string {
  return text.replace("END PROJECT", '    INCLUDE DATASET "records"\nEND PROJECT').replace(
    "END SOURCE FIELDS\n",
    '\tREQUIRED person ON DATASET "person.id"\nEND SOURCE FIELDS\n\nFIELD person TYPE TEXT\n\tSCOPE SOURCE\nEND FIELD\n',
  );
}
