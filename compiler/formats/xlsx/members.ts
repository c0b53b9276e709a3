/**
 * Combines the sheets of several linked projects into one workbook.
 *
 * @module
 */

import { hasSameElements } from "../../base/collections.ts";
import { join } from "../../base/paths.ts";
import type { LinkedProject } from "../../model/links.ts";
import type { Project } from "../../model/project.ts";
import { type Cell, POSITION_HEADERS } from "../tables/table.ts";
import type { Sheet } from "./workbook.ts";

const MAX_NAME_LENGTH = 31;

/** The sheets that are identical for all members with a shared ontology. Their rows must be arrays. */
const SHAREABLE_SHEET_NAMES = ["ontologies", "topics"];

export interface MemberSheets extends LinkedProject {
  readonly sheets: readonly Sheet[];
}

/** Returns each member's sheets as `<alias>_<sheet>`, followed by one copy of each shared sheet. */
export function combineMemberSheets(members: readonly MemberSheets[]): Sheet[] {
  const sharedSheets = SHAREABLE_SHEET_NAMES.flatMap((name) => findSharedSheet(members, name) ?? []);
  const usedNames = new Set<string>();
  const prefixedSheets = members.flatMap(({ alias, sheets }) =>
    prefixSheetNames(
      alias,
      sheets.filter(({ name }) => !sharedSheets.some((sheet) => sheet.name === name)),
      usedNames,
    )
  );
  return [...prefixedSheets, ...sharedSheets];
}

function findSharedSheet(members: readonly MemberSheets[], name: string): Sheet | undefined {
  const findSheet = ({ sheets }: MemberSheets) => sheets.find((sheet) => sheet.name === name);
  const isSharedByAll = members.every((member) =>
    findSheet(member) && member.project.manifest!.getIncludes("ONTOLOGY").some(({ shared }) => shared)
  );
  if (!isSharedByAll) return undefined;
  const [first, ...others] = members.map((member) => normalizeCells(findSheet(member)!, member.project));
  return others.every((other) => hasSameElements(first, other)) ? findSheet(members[0]) : undefined;
}

/** Flattens the table for comparison, replacing each relative path with its real path. */
function normalizeCells(sheet: Sheet, { fileSystem, root }: Project): Cell[] {
  const rows = [...sheet.rows];
  const headers = sheet.columns.map(({ header }) => header);
  const pathIndex = headers.indexOf(POSITION_HEADERS[0]);
  const paths = new Set(rows.map((row) => row[pathIndex]).filter((cell) => typeof cell === "string"));
  const files = new Map<Cell, string>(
    Array.from(paths, (path) => [path, fileSystem.getRealPath(join(root, path))]),
  );
  const cells = rows.flatMap((row) =>
    row.map((cell, index) => index === pathIndex ? files.get(cell)! : cell)
  );
  return [headers.join(), ...cells];
}

/** Truncates `alias`, never the table name. On a case-insensitive collision, all of `sheets` get a numbered prefix. */
function prefixSheetNames(alias: string, sheets: readonly Sheet[], usedNames: Set<string>): Sheet[] {
  const sanitizedAlias = alias.replace(/^'|[\\/?*[\]:\p{Cc}]/gu, "_");
  for (let number = 1;; number++) {
    const renamedSheets = sheets.map((sheet) => {
      const suffix = `${number > 1 ? number : ""}_${sheet.name}`;
      const prefix = sanitizedAlias.slice(0, MAX_NAME_LENGTH - suffix.length);
      return { ...sheet, name: (prefix.isWellFormed() ? prefix : prefix.slice(0, -1)) + suffix };
    });
    if (renamedSheets.some(({ name }) => usedNames.has(name.toLowerCase()))) continue;
    for (const { name } of renamedSheets) usedNames.add(name.toLowerCase());
    return renamedSheets;
  }
}
