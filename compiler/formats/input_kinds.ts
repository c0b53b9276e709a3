/** The kinds of files that `add` reads, by extension. */

import { getExtension } from "../base/paths.ts";

export const INPUT_EXTENSIONS = {
  document: [".docx", ".vtt", ".srt", ".txt", ".md", ".pdf"],
  table: [".csv", ".tsv", ".xlsx"],
  references: [".ris", ".nbib", ".json", ".bib"],
};

type InputKind = keyof typeof INPUT_EXTENSIONS;

export function getInputKind(path: string): InputKind | undefined {
  return (Object.keys(INPUT_EXTENSIONS) as InputKind[]).find((kind) =>
    INPUT_EXTENSIONS[kind].includes(getExtension(path))
  );
}
