/** A table to add to a project, and the lookup of its columns. */

import { SynesisError } from "../base/errors.ts";
import { type LocalizedText, quoteText } from "../base/i18n.ts";
import { collapseWhitespace, foldCaseAndAccents } from "../base/strings.ts";

export interface InputColumn {
  /** The index of its cell in each row. */
  readonly index: number;
  /** The short header, such as `Q2`. Several columns may have the same name. */
  readonly name: string;
  /** The full header, such as the text of a question. It is unique within the table. */
  readonly title: string;
  /** The language-independent identifier in a Qualtrics export. */
  readonly importId?: string;
}

export interface InputRow {
  /** Counts from 1, as a spreadsheet program does. */
  readonly number: number;
  /** Trimmed. Trailing empty cells may be missing. */
  readonly cells: readonly string[];
}

export interface InputTable {
  readonly fileName: string;
  readonly columns: readonly InputColumn[];
  readonly rows: readonly InputRow[];
  readonly omissions: readonly LocalizedText[];
}

export function getCell({ cells }: InputRow, { index }: InputColumn): string {
  return cells[index] ?? "";
}

/** Returns a comparison key of `header` that ignores case, accents, whitespace and punctuation. */
export function toHeaderKey(header: string): string {
  return foldCaseAndAccents(header).replace(/[^\p{L}\p{N}]/gu, "");
}

/** Returns the first column whose header key matches a pattern. Earlier `patterns` take precedence. */
export function findColumnByPattern(
  columns: readonly InputColumn[],
  ...patterns: RegExp[]
): InputColumn | undefined {
  return patterns.flatMap((pattern) =>
    columns.filter(({ name, importId }) =>
      pattern.test(toHeaderKey(name)) || pattern.test(toHeaderKey(importId ?? ""))
    )
  )[0];
}

/** Returns the columns with the header or the question `selector`, or else the column at that position, counted from 1. */
export function findColumns({ columns }: InputTable, selector: string): InputColumn[] {
  const toQuestionKey = (header: string) => toHeaderKey(header.replace(/ \[.*\]$/, ""));
  for (const toKey of [collapseWhitespace, toHeaderKey, toQuestionKey]) {
    const key = toKey === toQuestionKey ? toHeaderKey(selector) : toKey(selector);
    const matches = columns.filter(({ name, title }) => key && (toKey(name) === key || toKey(title) === key));
    if (matches.length > 0) return matches;
  }
  return /^\d+$/.test(selector.trim()) ? columns.filter((_, index) => index + 1 === Number(selector)) : [];
}

/** Each of `lists` holds selectors separated by commas. A header may contain commas too, so the longest match wins. */
export function selectColumns(table: InputTable, lists: readonly string[], option: string): InputColumn[] {
  const selectedColumns = new Set<InputColumn>();
  for (const list of lists) {
    const parts = list.split(",");
    for (let start = 0, end = parts.length; start < parts.length;) {
      const matches = findColumns(table, parts.slice(start, end).join(","));
      for (const column of matches) selectedColumns.add(column);
      if (matches.length > 0) [start, end] = [end, parts.length];
      else if (--end === start) {
        const selector = quoteText(parts[start].trim());
        throw createColumnError(table, option, (flag) => ({
          en: `has no column ${selector}. Pass a header or a column number to \`${flag}\``,
          pt: `não tem a coluna ${selector}. Passe a \`${flag}\` um cabeçalho ou o número de uma coluna`,
        }));
      }
    }
  }
  return table.columns.filter((column) => selectedColumns.has(column));
}

/** Returns the one column that `selector`, the value of the `key` option, denotes. */
export function selectKeyColumn(table: InputTable, selector: string): InputColumn {
  const columns = selectColumns(table, [selector], "key");
  if (columns.length === 1) return columns[0];
  throw createColumnError(table, "key", (flag) => ({
    en: `has several columns ${quoteText(selector)}. Pass the number of one to \`${flag}\``,
    pt: `tem várias colunas ${quoteText(selector)}. Passe a \`${flag}\` o número de uma delas`,
  }));
}

/** Returns an error whose message is the file name, the result of `describe`, and the numbered columns. */
export function createColumnError(
  { fileName, columns }: InputTable,
  option: string,
  describe: (flag: string) => LocalizedText,
): SynesisError {
  const list = columns.map(({ name, title }, index) =>
    `\n  ${index + 1}. ${title.startsWith(name) ? title : `${name}: ${title}`}`
  ).join("");
  return new SynesisError("invalid-argument", (formatOption) => {
    const { en, pt } = describe(formatOption(option));
    return {
      en: `${quoteText(fileName)} ${en}. Its columns are:${list}`,
      pt: `${quoteText(fileName)} ${pt}. Suas colunas são:${list}`,
    };
  });
}
