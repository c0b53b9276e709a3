/** Reads a file of a project that no `INCLUDE` line names. */

import { SynesisError } from "../base/errors.ts";
import { quoteText } from "../base/i18n.ts";
import { isInsideDirectory, join } from "../base/paths.ts";
import { normalizeLineEndings } from "../base/strings.ts";
import type { Project } from "../model/project.ts";
import { TextFile } from "../text/text_file.ts";
import { readText } from "../vfs/read_text.ts";

/**
 * Throws if `path` resolves outside `root`: a symlink in a shared project must not leak another file into an
 * export.
 */
export function readProjectFile({ fileSystem, root }: Project, path: string): string {
  const realPath = fileSystem.getRealPath(join(root, path));
  if (!isInsideDirectory(fileSystem.getRealPath(root), realPath)) {
    throw new SynesisError("invalid-file", {
      en: `The file ${quoteText(path)} is a link that leaves the project's folder`,
      pt: `O arquivo ${quoteText(path)} é um link que sai da pasta do projeto`,
    });
  }
  const content = readText(fileSystem, realPath);
  if (content instanceof TextFile) return normalizeLineEndings(content.text);
  throw new SynesisError("invalid-file", {
    en: `The file ${quoteText(path)} cannot be read: it must be plain text in UTF-8, of at most 32 MiB`,
    pt: `Não é possível ler o arquivo ${quoteText(path)}: deve ser texto simples em UTF-8, de até 32 MiB`,
  });
}
