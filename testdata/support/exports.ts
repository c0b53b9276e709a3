/**
 * Runs an exporter in process and parses its output.
 *
 * @module
 */

import { csvParseRows } from "d3-dsv";
import { strFromU8, unzipSync } from "npm:fflate@0.8.4";
import { parseXml } from "@rgrove/parse-xml";
import { basename, join } from "../../compiler/base/paths.ts";
import { FORMATS } from "../../compiler/formats/registry.ts";
import { linkProjects } from "../../compiler/model/links.ts";
import { createMemoryFixture, ROOT } from "./fixture.ts";

/** `input` is fixture text, a project, or an array of projects to link. */
export async function runExporter(format, input, name = "out") {
  const projects = typeof input === "string" ? [createMemoryFixture(input).project] : [input].flat();
  const { default: exporter } = await FORMATS[format].load();
  const linkage = projects.length > 1 ? linkProjects(projects) : undefined;
  const result = await exporter({ project: projects[0], linkage, target: join(ROOT, name), language: "en" });
  const joinChunks = (content) => content instanceof Uint8Array ? content : [...content].join("");
  return {
    files: new Map([...result.files].map(([path, content]) => [path, joinChunks(content)])),
    notes: result.notes?.map(({ en }) => en),
  };
}

export async function exportSingleFile(format, input, name?) {
  return [...(await runExporter(format, input, name)).files.values()][0];
}

export async function exportParsedJson(input) {
  return JSON.parse(await exportSingleFile("json", input));
}

/** Returns the rows of each CSV file, keyed by its name without `.csv`. */
export async function exportCsvRows(input) {
  const { files } = await runExporter("csv", input);
  return Object.fromEntries([...files].map(([path, text]) => [basename(path, ".csv"), csvParseRows(text)]));
}

export async function exportSheetRows(input) {
  return readWorkbook(await exportSingleFile("xls", input, "out.xlsx"));
}

export async function exportAlpacaRecords(input) {
  return (await exportSingleFile("alpaca", input)).split("\n").slice(0, -1).map((line) => JSON.parse(line));
}

/** Returns the cells of the column named `header`. */
export function getColumnCells([headers, ...rows], header) {
  return rows.map((row) => row[headers.indexOf(header)]);
}

/** Returns the rows of each sheet, using a strict XML parser. Throws on a formula or an error value. */
export function readWorkbook(bytes: Uint8Array) {
  const parts = unzipSync(bytes);
  const findDescendants = (node, name) =>
    node.children?.flatMap((child) => child.name === name ? [child] : findDescendants(child, name)) ?? [];
  const findElements = (part, name) =>
    parts[part] ? findDescendants(parseXml(strFromU8(parts[part])), name) : [];
  const decodeText = (node) =>
    node.text.replace(/_x([\dA-F]{4})_/gi, (_, code) => String.fromCharCode(parseInt(code, 16)));
  const strings = findElements("xl/sharedStrings.xml", "si").map(decodeText);
  const getCellValue = (cell) => {
    const { t: type = "n" } = cell.attributes;
    if (type === "e" || findDescendants(cell, "f").length > 0) {
      throw new Error(`Cell ${cell.attributes.r} is a formula or an error value`);
    }
    if (cell.text === "") return "";
    return type === "s" ? strings[cell.text] : type === "n" ? Number(cell.text) : decodeText(cell);
  };
  return Object.fromEntries(
    findElements("xl/workbook.xml", "sheet").map(({ attributes: { name } }, index) => {
      const rows = findElements(`xl/worksheets/sheet${index + 1}.xml`, "row").map((row) =>
        findDescendants(row, "c")
      );
      const getColumnLetters = (cell) => cell.attributes.r.replace(/\d+/, "");
      const findCell = (row, header) =>
        row.find((cell) => getColumnLetters(cell) === getColumnLetters(header));
      return [
        name,
        rows.map((row) =>
          rows[0].map((header) => findCell(row, header) ? getCellValue(findCell(row, header)) : "")
        ),
      ];
    }),
  );
}

/**
 * Builds a template file from `fields`, each `"name TYPE SCOPE properties"`. Fields absent from `clauses` are
 * optional.
 */
export function buildTemplateFixture(
  fields: string[],
  clauses: Record<string, string> = {},
  name = "study.synt",
) {
  const specs = fields.map((field) => field.split(" "));
  const lists = ["SOURCE", "ITEM", "ONTOLOGY"].map((scope) => {
    const explicitClauses = clauses[scope] ?? "";
    const rest = specs.filter((spec) =>
      spec[2] === scope && !explicitClauses.split(/[\s,]+/).includes(spec[0])
    );
    const lines = [explicitClauses, ...rest.map(([name]) => `OPTIONAL ${name}`)].filter(Boolean);
    return lines.length > 0 ? `${scope} FIELDS\n${lines.join("\n")}\nEND ${scope} FIELDS\n` : "";
  });
  const definitions = specs.map(([name, type, scope, ...rest]) =>
    `FIELD ${name} TYPE ${type}\nSCOPE ${scope}\n${rest.join(" ")}\nEND FIELD\n`
  );
  return `-- ${name} --\nTEMPLATE study\n${lists.join("")}${definitions.join("")}`;
}

export function buildBlockFixture(header: string, ...lines: string[]) {
  return `${header}\n${lines.map((line) => `    ${line}\n`).join("")}END ${header.split(" ")[0]}\n`;
}

/** Builds an annotation file with the source `@ana` and one item for each element of `itemLines`. */
export function buildItemsFixture(...itemLines: string[][]) {
  return `-- a.syn --\n${buildBlockFixture("SOURCE @ana")}${
    itemLines.map((lines) => buildBlockFixture("ITEM @ana", ...lines)).join("")
  }`;
}
