/**
 * Streams the parts of a workbook that grow with its cells: the worksheets and the shared strings. The library builds
 * these in memory, at 12 times their size, and its streaming writer supports one table only. So it writes a skeleton in
 * which each sheet has `PLACEHOLDER_ROWS`, and this module replaces them.
 *
 * @module
 */

import { escapeText } from "entities/escape";
import { colToLetter } from "hucre/xlsx";
import type { Cell } from "../tables/table.ts";
import type { GridColumn } from "./grid.ts";

export const PLACEHOLDER_ROWS = [["placeholder"]];

/** Characters that XML forbids or normalizes. */
const UNSAFE_CHARACTERS = "\\0-\\x08\\x0b-\\x1f\\x7f\\ufffd-\\uffff";

/** Matches an unsafe character, or the `_` of literal text that resembles an escape such as `_x0041_`. */
const ESCAPE_PATTERN = new RegExp(`[${UNSAFE_CHARACTERS}]|_(?=x[\\dA-Fa-f]{4}[_${UNSAFE_CHARACTERS}])`, "g");

/** Strings such as `#N/A` are stored as rich text, which no reader takes for an error value. */
const ERROR_VALUE_PATTERN = /^#[A-Z][A-Z\d/_]*[!?]?$/;

export interface SheetCells {
  readonly columns: readonly GridColumn[];
  readonly values: readonly Cell[];
  /** Includes the header. */
  readonly rowCount: number;
}

export class CellPartWriter {
  readonly #sharedStringIndexes = new Map<string, number>();

  /** `skeleton` is the library's XML of the sheet. Every cell gets the style of the placeholder. */
  *streamWorksheet(skeleton: string, { columns, values, rowCount }: SheetCells): Generator<string> {
    const [prefix, placeholder, suffix] = skeleton.split(/<\/?sheetData>/);
    const style = / s="\d+"/.exec(placeholder)?.[0] ?? "";
    const cellPrefixes = columns.map((_, index) => `<c r="${colToLetter(index)}`);
    const cellSuffixes = new Array<string | undefined>(values.length);
    yield prefix.replace(/(?<=<dimension ref="A1:[A-Z]+)1/, String(rowCount));
    yield "<sheetData>";
    for (let rowIndex = 0; rowIndex < rowCount; rowIndex++) {
      const rowNumber = String(rowIndex + 1);
      let xml = "";
      for (let index = 0; index < columns.length; index++) {
        const id = columns[index].getId(rowIndex);
        const cellSuffix = cellSuffixes[id] ??= this.#formatCellSuffix(values[id], style);
        if (cellSuffix) xml += cellPrefixes[index] + rowNumber + cellSuffix;
      }
      if (xml) yield `<row r="${rowNumber}">${xml}</row>`;
    }
    yield `</sheetData>${suffix}`;
  }

  /** Must be iterated after all worksheets. */
  *streamSharedStrings(skeleton: string): Generator<string> {
    const [prefix, , suffix] = skeleton.split(/<\/?si>/);
    yield prefix.replace(/(?<=ount=")1/g, String(this.#sharedStringIndexes.size));
    for (const text of this.#sharedStringIndexes.keys()) yield `<si>${formatText(text)}</si>`;
    yield suffix;
  }

  /** Returns the XML of a cell after its reference, or the empty string if the cell is omitted. */
  #formatCellSuffix(value: Cell, style: string): string {
    if (typeof value === "number") {
      return Number.isFinite(value) ? joinFlat('"', style, "><v>", value, "</v></c>") : "";
    }
    if (value === "") return "";
    if (ERROR_VALUE_PATTERN.test(value)) {
      return `" t="inlineStr"${style}><is><r>${formatText(value)}</r></is></c>`;
    }
    const indexes = this.#sharedStringIndexes;
    if (!indexes.has(value)) indexes.set(value, indexes.size);
    return joinFlat('" t="s"', style, "><v>", indexes.get(value)!, "</v></c>");
  }
}

/** Unlike concatenation, `join` returns a flat string, which is smaller and faster to copy. */
function joinFlat(...parts: Cell[]): string {
  return parts.join("");
}

function formatText(text: string): string {
  const escapedText = text.replace(ESCAPE_PATTERN, escapeCharacter).replace(
    /[&<>]/g,
    (character) => escapeText(character),
  );
  return /^ | $|[\n\t]/.test(text) ? `<t xml:space="preserve">${escapedText}</t>` : `<t>${escapedText}</t>`;
}

function escapeCharacter(character: string): string {
  return `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`;
}
