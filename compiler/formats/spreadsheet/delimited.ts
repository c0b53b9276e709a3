/** Splits CSV and TSV text into records. */

// @ts-types="@types/d3-dsv"
import { dsvFormat } from "d3-dsv";
import { SynesisError } from "../../base/errors.ts";
import { quoteText } from "../../base/i18n.ts";

const SEPARATORS = [",", ";", "\t", "|"];
const SAMPLE_LENGTH = 100_000;
/** Decoded text never contains NUL. As a last record, it is missing only if a quoted cell is never closed. */
const SENTINEL = "\0";

export function parseDelimitedText(text: string, fileName: string): string[][] {
  const sample = text.slice(0, SAMPLE_LENGTH);
  const scores = SEPARATORS.map((separator) => scoreSeparator(sample, separator));
  const separator = SEPARATORS[scores.indexOf(Math.max(...scores))];
  const records = dsvFormat(separator).parseRows(`${text}\n${SENTINEL}`);
  if (records.pop()![0] === SENTINEL) return records;
  const [name, rowNumber] = [quoteText(fileName), records.length + 1];
  throw new SynesisError("invalid-file", {
    en: `Row ${rowNumber} of ${name} opens a quotation mark that is never closed`,
    pt: `A linha ${rowNumber} de ${name} abre aspas que nunca são fechadas`,
  });
}

/**
 * Returns the fraction of records that have the most frequent cell count above 1. The cell count breaks a tie.
 * A separator that splits only a minority of the records after its first occurrence is text, and scores 0.
 */
function scoreSeparator(sample: string, separator: string): number {
  const cellCounts = dsvFormat(separator).parseRows(sample)
    .filter((cells) => cells.length > 1 || cells[0].trim() !== "").map((cells) => cells.length);
  const splitCounts = cellCounts.filter((count) => count > 1);
  const tableLength = cellCounts.length - cellCounts.indexOf(splitCounts[0]);
  if (splitCounts.length < Math.min(2, cellCounts.length) || splitCounts.length * 2 <= tableLength) return 0;
  let bestScore = 0;
  for (const [cellCount, group] of Map.groupBy(splitCounts, (count) => count)) {
    bestScore = Math.max(bestScore, group.length / cellCounts.length + cellCount * 1e-6);
  }
  return bestScore;
}
