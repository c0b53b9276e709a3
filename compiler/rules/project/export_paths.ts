/**
 * Rules for the output paths of `EXPORT` blocks. Project files are shared between users, so these paths are
 * untrusted.
 *
 * The check is lexical. Code that runs an export must repeat it with symbolic links resolved.
 *
 * @module
 */

import { forEachDuplicate } from "../../base/collections.ts";
import { type LocalizedText, quoteText } from "../../base/i18n.ts";
import { getRelativePath, isInsideDirectory, resolveDeclaredPath } from "../../base/paths.ts";
import type { ExportBlock } from "../../model/export_blocks.ts";
import type { Project } from "../../model/project.ts";
import { findSetting } from "../../model/settings.ts";
import { getFileKind } from "../../syntax/file_kinds.ts";
import { toCaselessKey } from "../../syntax/names.ts";
import { startsWithDrive } from "../../syntax/value_formats.ts";
import { defineRule, type DiagnosticSink } from "../diagnostic.ts";

const REJECTION_REASONS = {
  outside: { en: "lies outside the project's folder", pt: "fica fora da pasta do projeto" },
  git: { en: "lies in `.git`", pt: "fica em `.git`" },
  input: { en: "names a file of the study itself", pt: "é o nome de um arquivo do próprio estudo" },
  duplicate: { en: "is already written to by another line", pt: "já é gravado por outra linha" },
} satisfies Record<string, LocalizedText>;

const forbiddenPath = defineRule<{ path: string; reason: LocalizedText }>({
  code: "X016",
  severity: "warning",
  en: ({ path, reason }) => [
    `An export cannot write to ${quoteText(path)}, which ${reason.en}`,
    "Choose a new name inside the project's folder, such as one in `out/`.",
  ],
  pt: ({ path, reason }) => [
    `Uma exportação não pode gravar em ${quoteText(path)}, que ${reason.pt}`,
    "Escolha um nome novo dentro da pasta do projeto, por exemplo em `out/`.",
  ],
});

/**
 * Returns the reason why an export may not write to the absolute `path`, or undefined if it may. Does not
 * access the file system.
 */
export function validateOutputPath(path: string, root: string): LocalizedText | undefined {
  const projectRelativePath = getRelativePath(root, path);
  if (!isInsideDirectory(root, path) || startsWithDrive(projectRelativePath)) {
    return REJECTION_REASONS.outside;
  }
  if (projectRelativePath.toLowerCase().split("/").includes(".git")) return REJECTION_REASONS.git;
  return getFileKind(projectRelativePath) ? REJECTION_REASONS.input : undefined;
}

export function checkExportPaths(
  blocks: readonly ExportBlock[],
  project: Project,
  report: DiagnosticSink,
): void {
  const inputKeys = new Set([...project.files.keys()].map(toCaselessKey));
  const validOutputs = blocks.flatMap((block) =>
    (block.format === "SKOS" ? ["OUTPUT", "REGISTRY"] : ["OUTPUT"]).flatMap((property) => {
      const value = findSetting(block, property)?.value;
      if (!value) return [];
      const path = resolveDeclaredPath(project.root, value.text);
      const key = toCaselessKey(path);
      const reason = inputKeys.has(key) ? REJECTION_REASONS.input : validateOutputPath(path, project.root);
      if (reason) report(forbiddenPath, value, { path: value.text, reason });
      return reason ? [] : { property, value, key };
    })
  );
  forEachDuplicate(validOutputs, ({ key }) => key, ({ property, value }, first) => {
    // One registry may serve several blocks, such as one for each language.
    if (property === "REGISTRY" && first.property === property) return;
    report(forbiddenPath, value, { path: value.text, reason: REJECTION_REASONS.duplicate });
  });
}

export const RULES = [forbiddenPath];
