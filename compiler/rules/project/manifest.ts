/**
 * Rules for the top-level declarations of the project file.
 *
 * @module
 */

import { quoteText } from "../../base/i18n.ts";
import { addToBlock } from "../../codegen/scaffold.ts";
import type { Manifest } from "../../model/manifest.ts";
import { getChildNodes, getHeaderNode } from "../../syntax/tree.ts";
import { parseLeadingIsoDate } from "../../syntax/values.ts";
import type { Span } from "../../text/span.ts";
import { createRemovalFix, duplicateDeclaration } from "../common.ts";
import { createFix, defineRule, type DiagnosticSink } from "../diagnostic.ts";

const missingTemplate = defineRule({
  code: "E065",
  severity: "error",
  invalidatesCounts: true,
  en: () => ["This project has no template", 'Add a line such as `TEMPLATE "study.synt"`.'],
  pt: () => ["Este projeto não tem template", 'Acrescente uma linha como `TEMPLATE "estudo.synt"`.'],
  getFixes(_, { file }, { manifest, resolvedIncludes }) {
    const names = resolvedIncludes.siblingTemplates.length > 0
      ? resolvedIncludes.siblingTemplates
      : [`${manifest!.name}.synt`];
    return names.map((name) => `TEMPLATE "${name}"`)
      .map((line) =>
        createFix(
          `Add ${quoteText(line)}`,
          `Acrescentar ${quoteText(line)}`,
          addToBlock(file, manifest!.block!, [line]),
        )
      );
  },
});

const duplicateProjectBlock = defineRule<{ block: Span }>({
  code: "E066",
  severity: "error",
  invalidatesCounts: true,
  en: () => [
    "A project file holds one PROJECT block, so this one is ignored",
    "Move it to a file of its own, or remove it.",
  ],
  pt: () => [
    "Um arquivo de projeto tem um só bloco PROJECT, por isso este é ignorado",
    "Mova-o para um arquivo próprio ou remova-o.",
  ],
  getFixes: (
    { block },
    location,
  ) => [createRemovalFix(location.file.toLocation(block), location.file.slice(location))],
});

const modifiedBeforeCreated = defineRule<{ created: string }>({
  code: "W067",
  severity: "warning",
  en: (
    { created },
  ) => [`This date is before the project's creation on ${created}`, "Correct one of the two dates."],
  pt: (
    { created },
  ) => [`Esta data é anterior à criação do projeto, em ${created}`, "Corrija uma das duas datas."],
});

const invalidSharedInclude = defineRule({
  code: "E084",
  severity: "error",
  en: () => [
    "Only an ontology can be SHARED",
    "Remove the word, and keep these files inside the project's folder.",
  ],
  pt: () => [
    "Só uma ontologia pode ser SHARED",
    "Remova a palavra e mantenha estes arquivos na pasta do projeto.",
  ],
  getFixes: (_, location) => [createRemovalFix(location)],
});

const DATE_LENGTH = "YYYY-MM-DD".length;

export function checkManifest(manifest: Manifest, report: DiagnosticSink): void {
  if (!manifest.template) report(missingTemplate, manifest.header, undefined);
  for (const block of getChildNodes(manifest.tree.root, "PROJECT").slice(1)) {
    report(duplicateProjectBlock, getHeaderNode(block), { block });
  }
  for (const { shared, kind } of manifest.includes) {
    if (shared && kind !== "ONTOLOGY") report(invalidSharedInclude, shared, undefined);
  }
  for (const name of ["TEMPLATE", "DESCRIPTION"] as const) {
    const [first, ...duplicates] = manifest.getNodes(name).map(getHeaderNode);
    for (const header of duplicates) {
      report(duplicateDeclaration, header, {
        name,
        first: manifest.file.toLocation(first),
        precedence: "last",
      });
    }
  }

  const [created, modified] = ["created", "modified"].map((name) =>
    manifest.metadata.findLast(({ key }) => key.toLowerCase() === name)?.value
  );
  if (created && modified && parseLeadingIsoDate(created.text) && parseLeadingIsoDate(modified.text)) {
    const createdDate = created.text.slice(0, DATE_LENGTH);
    if (modified.text.slice(0, DATE_LENGTH) < createdDate) {
      report(modifiedBeforeCreated, modified, { created: createdDate });
    }
  }
}

export const RULES = [missingTemplate, duplicateProjectBlock, modifiedBeforeCreated, invalidSharedInclude];
