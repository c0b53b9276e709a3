/** Adds the rows of a table to a project: as sources, as survey responses or as a codebook. */

import { quoteText } from "../base/i18n.ts";
import { getFileStem } from "../base/paths.ts";
import { collapseWhitespace } from "../base/strings.ts";
import type { Scope } from "../syntax/keywords.ts";
import { toCaselessKey, toCodeKey } from "../syntax/names.ts";
import { ARROW } from "../syntax/values.ts";
import type { BlockExtension } from "./block_extension.ts";
import {
  createColumnError,
  findColumnByPattern,
  getCell,
  type InputColumn,
  type InputRow,
  type InputTable,
  selectColumns,
  selectKeyColumn,
} from "./input_table.ts";
import { computeTextHash, NameAllocator, toPortableCodeName, toStableSourceKey } from "./names.ts";
import { isPersonalColumn } from "./personal_columns.ts";
import type { ProjectExtension } from "./project_extension.ts";

export interface TableOptions {
  /** What the rows of a table are. */
  readonly as?: "sources" | "codebook" | "responses";
  /** The column that holds the source keys or the code names, by header or by number. */
  readonly key?: string;
  /** The columns that hold open answers. */
  readonly text?: readonly string[];
  /** The columns to add although they identify people. */
  readonly includeFields?: readonly string[];
}

const PERSON =
  "(?:participante?|respondente?|interviewee|interview|entrevistad[oa]|entrevista|source|fonte|case|caso)";
const KEY_HEADERS = [
  /^(?:key|chave|bibref)$/,
  new RegExp(`^(?:${PERSON}(?:id|key|code|no|number)|(?:id|codigo)(?:d[oae])?${PERSON})$`),
  /^(?:id|pid|responseid|recordid|submissionid|identifier|identificador)$/,
  /^(?:pseudonym|pseudonimo)$/,
];
/** A column with such a header may hold real names, so it is the key only if every value contains a digit. */
const PERSON_HEADER = new RegExp(`^(?:${PERSON}|code|codigo)$`);

const CODE_HEADERS = [
  /^(?:codes?|codigos?|codename|nomedocodigo|concepts?|conceitos?|tags?)$/,
  /^(?:name|nome|label|rotulo)$/,
];
const SUBCODE_HEADER = /^(?:subcodes?|subcodigos?|childcode)$/;
/** From the broadest level to the narrowest. */
const PARENT_HEADERS = [
  /^(?:themes?|temas?)$/,
  /^(?:subthemes?|subtemas?)$/,
  /^(?:category|categoria)$/,
  /^(?:subcategory|subcategoria)$/,
  /^(?:parents?|parent(?:code|name|concept|theme|category)|broader|pai|codigopai)$/,
];
const DEFINITION_HEADERS = [/definition|definicao/, /description|descricao/, /^(?:meaning|significado)$/];

export function addTable(extension: ProjectExtension, table: InputTable, options: TableOptions): void {
  for (const omission of table.omissions) extension.report.addNote(omission, table.fileName);
  if (options.as === "codebook") return addCodebook(extension, table, options);
  if (options.as) return addSources(extension, table, options);
  throw createColumnError(table, "as", (flag) => ({
    en:
      `is a table. State what its rows are, with \`${flag} sources\`, \`${flag} codebook\` or \`${flag} responses\``,
    pt:
      `é uma tabela. Informe o que são suas linhas, com \`${flag} sources\`, \`${flag} codebook\` ou \`${flag} responses\``,
  }));
}

function addSources(extension: ProjectExtension, table: InputTable, options: TableOptions): void {
  const textColumns = selectColumns(table, options.text ?? [], "text");
  if (options.as === "responses" && textColumns.length === 0) {
    throw createColumnError(table, "text", (flag) => ({
      en: `needs \`${flag} COLUMN,…\`, with the headers or numbers of the columns that hold open answers`,
      pt: `precisa de \`${flag} COLUNA,…\`, com os cabeçalhos ou números das colunas de respostas abertas`,
    }));
  }
  const keyColumn = options.key === undefined
    ? findKeyColumn(table, table.columns.filter((column) => !textColumns.includes(column)))
    : selectKeyColumn(table, options.key);
  if (!keyColumn && options.as === "sources") throw createMissingKeyError(table);
  const mergeCells = createCellMerger(extension, table, [keyColumn, ...textColumns], "SOURCE", options);
  if (!keyColumn) {
    extension.report.addNote((formatOption) => ({
      en: `No id column, so each key is computed from the row's cells, and an edited row is a new source. \`${
        formatOption("key")
      }\` names a column`,
      pt:
        `Sem coluna de id, cada chave é calculada das células da linha, e uma linha editada é uma fonte nova. \`${
          formatOption("key")
        }\` indica uma coluna`,
    }), table.fileName);
  }
  const getName = keyColumn ? createKeyReader(extension, table, keyColumn) : createKeyGenerator(table);
  const fileStem = toStableSourceKey(getFileStem(table.fileName));
  for (const row of table.rows) {
    const name = getName(row);
    if (!name) {
      extension.report.addOmission("keylessRow", `${table.fileName}:${row.number}`);
      continue;
    }
    const source = extension.ensureSource(name, fileStem);
    mergeCells(source.block, row);
    for (const column of textColumns) {
      if (getCell(row, column)) extension.addAnswer(source, column.title, getCell(row, column));
    }
  }
}

function findKeyColumn(table: InputTable, columns: readonly InputColumn[]): InputColumn | undefined {
  const candidates = columns.filter((column) => table.rows.some((row) => getCell(row, column)));
  const personColumn = findColumnByPattern(candidates, PERSON_HEADER);
  const column = findColumnByPattern(candidates, ...KEY_HEADERS) ??
    (personColumn && table.rows.every((row) => /^$|\d/.test(getCell(row, personColumn)))
      ? personColumn
      : undefined);
  return column && !isPersonalColumn(table, column) ? column : undefined;
}

/** Returns a function that reads the key cell of a row, and throws if an earlier row has the same key. */
function createKeyReader(
  extension: ProjectExtension,
  table: InputTable,
  column: InputColumn,
): (row: InputRow) => string {
  const rowNumbers = new Map<string, number>();
  return (row) => {
    // Data frame libraries write the integers of a column with gaps as `12.0`.
    const name = getCell(row, column).replace(/^(\d+)\.0$/, "$1");
    const firstNumber = rowNumbers.getOrInsert(toCaselessKey(extension.getSourceKey(name)), row.number);
    if (!name || firstNumber === row.number) return name;
    const [key, header] = [quoteText(name), quoteText(column.name)];
    throw createColumnError(table, "key", (flag) => ({
      en: `has the key ${key} in rows ${firstNumber} and ${row.number} of ${header}. ` +
        `Make the keys unique, or name another column with \`${flag} COLUMN\``,
      pt: `tem a chave ${key} nas linhas ${firstNumber} e ${row.number} de ${header}. ` +
        `Torne as chaves únicas ou indique outra coluna com \`${flag} COLUNA\``,
    }));
  };
}

/** Derives a key from a row's content, so that it is the same in a later, longer or sorted export. */
function createKeyGenerator(table: InputTable): (row: InputRow) => string {
  const columns = table.columns.filter((column) => !isPersonalColumn(table, column));
  const keys = new NameAllocator();
  return (row) => {
    const cells = columns.map((column) => normalizeCell(getCell(row, column))).filter(Boolean);
    return keys.allocateName(`r${computeTextHash(cells.sort().join("\n"))}`);
  };
}

/** A spreadsheet program may save the same number as `2`, `2.0` or `2E+00`. */
function normalizeCell(cell: string): string {
  const text = collapseWhitespace(cell.normalize("NFKC"));
  return text && Number.isFinite(Number(text)) ? String(Number(text)) : text;
}

function createMissingKeyError(table: InputTable): Error {
  return createColumnError(table, "key", (flag) => ({
    en: `has no column that evidently names its rows. Name one with \`${flag} COLUMN\``,
    pt: `não tem uma coluna que claramente nomeie suas linhas. Indique uma com \`${flag} COLUNA\``,
  }));
}

/** Returns a function that merges a row's cells into a block, except those of `usedColumns` and personal columns. */
function createCellMerger(
  extension: ProjectExtension,
  table: InputTable,
  usedColumns: readonly (InputColumn | undefined)[],
  scope: Scope,
  { includeFields = [] }: TableOptions,
): (block: BlockExtension, row: InputRow) => void {
  const requestedColumns = selectColumns(table, includeFields, "includeFields");
  const { empty = [], personal = [], included = [] } = Object.groupBy(
    table.columns.filter((column) => !usedColumns.includes(column)),
    (column) =>
      scope === "SOURCE" && !requestedColumns.includes(column) && isPersonalColumn(table, column)
        ? "personal"
        : table.rows.some((row) => getCell(row, column))
        ? "included"
        : "empty",
  );
  const [personalNames, emptyNames] = [personal, empty].map((columns) =>
    columns.map(({ name }) => quoteText(name)).join(", ")
  );
  if (personalNames) {
    extension.report.addNote((formatOption) => ({
      en: `Columns left out because they identify people: ${personalNames}. \`${
        formatOption("includeFields")
      }\` adds one`,
      pt: `Colunas deixadas de fora por identificarem pessoas: ${personalNames}. \`${
        formatOption("includeFields")
      }\` inclui uma`,
    }), table.fileName);
  }
  if (emptyNames) {
    const note = {
      en: `Empty columns left out: ${emptyNames}`,
      pt: `Colunas vazias deixadas de fora: ${emptyNames}`,
    };
    extension.report.addNote(note, table.fileName);
  }
  const fields = extension.template.ensureColumnFields(table, included, scope);
  return (block, row) =>
    included.forEach((column, index) => extension.mergeValue(block, fields[index], getCell(row, column)));
}

function addCodebook(extension: ProjectExtension, table: InputTable, options: TableOptions): void {
  const { columns, fileName } = table;
  const { template, report } = extension;
  const parentColumns = PARENT_HEADERS.flatMap((pattern) => findColumnByPattern(columns, pattern) ?? []);
  const codeColumn = options.key === undefined
    ? findColumnByPattern(columns, ...CODE_HEADERS)
    : selectKeyColumn(table, options.key);
  if (!codeColumn) throw createMissingKeyError(table);
  const pathColumns = [
    ...new Set([
      ...parentColumns.filter((column) => column !== codeColumn),
      codeColumn,
      findColumnByPattern(columns, SUBCODE_HEADER) ?? codeColumn,
    ]),
  ];
  const definitionColumn = findColumnByPattern(
    columns.filter((column) => !pathColumns.includes(column)),
    ...DEFINITION_HEADERS,
  );
  const mergeCells = createCellMerger(
    extension,
    table,
    [...pathColumns, definitionColumn],
    "ONTOLOGY",
    options,
  );
  const ensureConcept = createConceptResolver(extension);

  for (const row of table.rows) {
    const path = pathColumns.map((column) => collapseWhitespace(getCell(row, column))).filter(Boolean).map(
      ensureConcept,
    );
    const concept = path.at(-1);
    if (!concept) {
      report.addOmission("keylessRow", `${fileName}:${row.number}`);
      continue;
    }
    const definition = definitionColumn && getCell(row, definitionColumn);
    if (definition) extension.mergeValue(concept, template.ensureField("description"), definition);
    path.slice(1).forEach((child, index) => {
      if (child === path[index]) return;
      const field = template.ensureField("parent");
      const value = field.spec?.role ? path[index].name : `${child.name} ${ARROW} ${path[index].name}`;
      extension.mergeValue(child, field, value, value);
    });
    mergeCells(concept, row);
  }
}

/**
 * Returns a function that maps a name in the table to its concept. An invalid name is kept as the label. Names that
 * differ only in case or in `_` for a space are one concept, and any others are distinct.
 */
function createConceptResolver(extension: ProjectExtension): (label: string) => BlockExtension {
  const { template, project } = extension;
  const labelField = template.findField("label");
  const toLabelKey = (label: string) => toCaselessKey(label).replaceAll(" ", "_");
  const namesByLabel = new Map<string, string>();
  const usedKeys = new Set<string>();
  for (const concept of project.codebook.concepts.values()) {
    for (const { text } of labelField ? concept.getValues(labelField.name) : []) {
      namesByLabel.set(toLabelKey(text), concept.name);
      usedKeys.add(concept.key);
    }
  }
  return (label) =>
    extension.ensureConcept(namesByLabel.getOrInsertComputed(toLabelKey(label), () => {
      // The Python toolchain reads `ONTOLOGY Fields…` as the keywords of a template.
      const isDefined = project.codebook.concepts.has(toCodeKey(label));
      const baseName = isDefined ? label : toPortableCodeName(label, "code").replace(/^(?=fields)/i, "_");
      let name = baseName;
      for (let suffix = 2; usedKeys.has(toCodeKey(name)); suffix++) name = `${baseName}_${suffix}`;
      usedKeys.add(toCodeKey(name));
      if (name !== label) {
        extension.mergeValue(extension.ensureConcept(name), template.ensureField("label"), label);
      }
      return name;
    }));
}
