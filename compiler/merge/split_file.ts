import type { Template } from "../model/template.ts";
import { getFileKind } from "../syntax/file_kinds.ts";
import { splitBibtexFile } from "./bibtex_units.ts";
import { splitBlockFile } from "./block_units.ts";
import type { UnitFile, Versions } from "./unit.ts";

/** Splits the versions of the file at `path`. Returns undefined if one does not parse, or for a kind without blocks. */
export function splitVersions(
  texts: Versions<string>,
  path: string,
  template: Template,
): Versions<UnitFile> | undefined {
  const kind = getFileKind(path);
  const isBlockFile = kind === "ANNOTATIONS" || kind === "ONTOLOGY" || kind === "REVIEW";
  const split = (text: string) =>
    isBlockFile
      ? splitBlockFile(text, template)
      : kind === "BIBLIOGRAPHY"
      ? splitBibtexFile(text)
      : undefined;
  const ours = split(texts.ours);
  const theirs = ours && split(texts.theirs);
  const base = theirs && split(texts.base);
  return base && { base, ours: ours!, theirs: theirs! };
}
