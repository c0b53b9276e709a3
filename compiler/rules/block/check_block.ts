/**
 * Runs the rules that depend only on one block, the template and the concept names.
 *
 * @module
 */

import type { Vocabulary } from "../../model/codebook.ts";
import { getAliasTargets } from "../../model/concept_graph.ts";
import { type FileRole, isKindInRole } from "../../model/data_file.ts";
import { isConceptUse, type ResolvedBlock } from "../../model/resolved_block.ts";
import type { Template } from "../../model/template.ts";
import type { Scope } from "../../syntax/keywords.ts";
import { defineRule, type DiagnosticSink } from "../diagnostic.ts";
import { emptyValue, reportParseErrors } from "../syntax.ts";
import { checkBundles } from "./bundles.ts";
import { checkChain, checkHasArrow } from "./chains.ts";
import { checkCodes, checkItemDuplicates } from "./codes.ts";
import { checkExternalFields } from "./external_fields.ts";
import { checkPresentFields, checkRequiredFields } from "./fields.ts";
import { checkConceptName } from "./name_characters.ts";
import { checkDate, checkScalarValue } from "./values.ts";

const formatIncludeKeyword = (kind: Scope) =>
  `\`INCLUDE ${kind === "ONTOLOGY" ? "ONTOLOGY" : "ANNOTATIONS"}\``;

const blockFileRoleMismatch = defineRule<{ kind: Scope }>({
  code: "X010",
  severity: "warning",
  en: ({ kind }) => [
    `This ${kind} block is ignored in this file`,
    `Move it to a file that ${formatIncludeKeyword(kind)} brings in.`,
  ],
  pt: ({ kind }) => [
    `Este bloco ${kind} é ignorado neste arquivo`,
    `Mova-o para um arquivo trazido por ${formatIncludeKeyword(kind)}.`,
  ],
});

export interface BlockContext {
  readonly role: FileRole;
  readonly template: Template;
  readonly vocabulary: Vocabulary;
}

export function checkBlock(
  block: ResolvedBlock,
  { role, template, vocabulary }: BlockContext,
  report: DiagnosticSink,
): void {
  const { syntax, kind, commentOnlyFields } = block;
  if (syntax.errors.length > 0) reportParseErrors(syntax.errors, report);
  if (!template.isUsable) return;
  if (!isKindInRole(role, kind)) return report(blockFileRoleMismatch, syntax.header, { kind });

  if (commentOnlyFields.length > 0) {
    for (const { name } of commentOnlyFields) report(emptyValue, name, { name: name.text });
  }
  if (kind === "ONTOLOGY") checkConceptName(syntax.name, report);
  else if (kind === "SOURCE") checkExternalFields(block, report);
  checkPresentFields(block, template, report);
  checkValues(block, vocabulary, report);

  // After a parse error, a field that seems missing may be on a skipped line.
  if (syntax.errors.length > 0 || commentOnlyFields.length > 0) return;
  const isAlias = kind === "ONTOLOGY" && template.hasRoles && getAliasTargets(block).length > 0;
  if (!isAlias && checkRequiredFields(block, template, report)) checkBundles(block, template, report);
}

function checkValues(block: ResolvedBlock, vocabulary: Vocabulary, report: DiagnosticSink): void {
  const { kind, values } = block;
  let codeCount = 0;
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    const { spec, form } = value;
    if (!spec) continue;
    if (form === "word") checkScalarValue(value.content, spec, report);
    else if (form === "text" && spec.type === "DATE") checkDate(value.content, report);
    else if (form === "chain" && isConceptUse(kind, value)) checkChain(value, spec, vocabulary, report);
    else if (form === "chain") checkHasArrow(value, report);
    else if (form === "codes") {
      checkCodes(value, isConceptUse(kind, value) ? vocabulary : undefined, report);
      codeCount += value.elements.length;
    }
  }
  if (kind === "ITEM" && codeCount > 1) checkItemDuplicates(values, report);
}

export const RULES = [blockFileRoleMismatch];
