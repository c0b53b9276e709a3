/**
 * Reads the conformance cases. Their format is described in `testdata/conformance/README.md`.
 *
 * @module
 */

import { getSeverity } from "../../compiler/explain/chapters.ts";
import { splitFiles } from "./fixture.ts";

const CASES_DIRECTORY = new URL("../conformance/cases/", import.meta.url);

function encodeFile(text: string, options: string[]) {
  if (options.includes("nfd")) text = text.normalize("NFD");
  if (options.includes("no-final-newline")) text = text.replace(/\n+$/, "");
  if (options.includes("crlf")) text = text.replaceAll("\n", "\r\n");
  if (options.includes("bom")) text = `\ufeff${text}`;
  return options.includes("latin1")
    ? Uint8Array.from(text, (character) => character.charCodeAt(0))
    : new TextEncoder().encode(text);
}

function readCase(fileName: string) {
  const { header, files } = splitFiles(Deno.readTextFileSync(new URL(fileName, CASES_DIRECTORY)));
  const getHeaderValues = (name: string) =>
    [...header.matchAll(new RegExp(`^${name}: (.*)$`, "gm"))].map((match) => match[1].split(" "));
  const [diagnostics, values, stats] = ["diagnostics", "values", "stats"].map((name) => {
    const lines = (files.get(name) ?? "").split("\n").filter((line) => line.trim());
    files.delete(name);
    return lines;
  });
  const parseAssignments = (lines: string[]) =>
    lines.map((line) => /^(.*?) = (.*)$/.exec(line)!).map((match) => [match[1], JSON.parse(match[2])]);
  const options = new Map(getHeaderValues("bytes").map(([name, ...flags]) => [name, flags]));
  return {
    name: fileName.replace(".txt", ""),
    projects: getHeaderValues("projects")[0] ?? [...files.keys()].filter((name) => name.endsWith(".synp")),
    untilPhase: /^args:.* --until-phase (\S+)/m.exec(header)?.[1],
    files: new Map([...files].map(([name, text]) => [name, encodeFile(text, options.get(name) ?? [])])),
    diagnostics: diagnostics.map((line) => line.replace(/ syntax$/, " error")).sort(),
    values: parseAssignments(values),
    stats: parseAssignments(stats),
  };
}

export function loadConformanceCases() {
  return [...Deno.readDirSync(CASES_DIRECTORY)].map(({ name }) => name).sort().map(readCase);
}

/** Formats a diagnostic as a case lists it: by `code`, or by `severity` for a `SYNESIS_X` code. */
export function formatCaseDiagnostic(file: string, line: number, code: string, severity: string) {
  if (code.startsWith("SYNESIS_X")) return `${file}:${line} ${severity}`;
  const isUsualSeverity = severity === getSeverity(code.replace("SYNESIS_", ""));
  return `${file}:${line} ${code}${isUsualSeverity ? "" : ` (as ${severity})`}`;
}
