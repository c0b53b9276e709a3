/**
 * The list of all rules, for the manual and for tests. The checker does not load this module.
 *
 * @module
 */

import { RULES as blockBundlesRules } from "./block/bundles.ts";
import { RULES as blockChainsRules } from "./block/chains.ts";
import { RULES as blockCheckBlockRules } from "./block/check_block.ts";
import { RULES as blockCodesRules } from "./block/codes.ts";
import { RULES as blockExternalFieldsRules } from "./block/external_fields.ts";
import { RULES as blockFieldsRules } from "./block/fields.ts";
import { RULES as blockNameCharactersRules } from "./block/name_characters.ts";
import { RULES as blockRoleListsRules } from "./block/role_lists.ts";
import { RULES as blockValuesRules } from "./block/values.ts";
import { RULES as codebookAliasesRules } from "./codebook/aliases.ts";
import { RULES as codebookConceptsRules } from "./codebook/concepts.ts";
import { RULES as codebookHierarchyRules } from "./codebook/hierarchy.ts";
import { RULES as codebookLabelsRules } from "./codebook/labels.ts";
import { RULES as commonRules } from "./common.ts";
import type { Rule } from "./diagnostic.ts";
import { RULES as projectAlpacaMapsRules } from "./project/alpaca_maps.ts";
import { RULES as projectBibliographyRules } from "./project/bibliography.ts";
import { RULES as projectBibliographyKeysRules } from "./project/bibliography_keys.ts";
import { RULES as projectCopiedFilesRules } from "./project/copied_files.ts";
import { RULES as projectExportBlocksRules } from "./project/export_blocks.ts";
import { RULES as projectExportPathsRules } from "./project/export_paths.ts";
import { RULES as projectExportValuesRules } from "./project/export_values.ts";
import { RULES as projectExternalValuesRules } from "./project/external_values.ts";
import { RULES as projectIncludesRules } from "./project/includes.ts";
import { RULES as projectItemLabelsRules } from "./project/item_labels.ts";
import { RULES as projectLinksRules } from "./project/links.ts";
import { RULES as projectManifestRules } from "./project/manifest.ts";
import { RULES as projectPartialCheckRules } from "./project/partial_check.ts";
import { RULES as projectPhasePlanRules } from "./project/phase_plan.ts";
import { RULES as projectPhasesRules } from "./project/phases.ts";
import { RULES as projectQuestionsRules } from "./project/questions.ts";
import { RULES as projectQuotationsRules } from "./project/quotations.ts";
import { RULES as projectRelationMapsRules } from "./project/relation_maps.ts";
import { RULES as projectSourceTextsRules } from "./project/source_texts.ts";
import { RULES as projectSourcesRules } from "./project/sources.ts";
import { RULES as projectUnsupportedFormatsRules } from "./project/unsupported_formats.ts";
import { RULES as syntaxRules } from "./syntax.ts";
import { RULES as templateChoicesRules } from "./template/choices.ts";
import { RULES as templateClausesRules } from "./template/clauses.ts";
import { RULES as templateDefinitionsRules } from "./template/definitions.ts";
import { RULES as templateRolesRules } from "./template/roles.ts";

/** Several rules may share a diagnostic code. */
export const ALL_RULES: readonly Rule[] = [
  ...blockBundlesRules,
  ...blockChainsRules,
  ...blockCheckBlockRules,
  ...blockCodesRules,
  ...blockExternalFieldsRules,
  ...blockFieldsRules,
  ...blockNameCharactersRules,
  ...blockRoleListsRules,
  ...blockValuesRules,
  ...codebookAliasesRules,
  ...codebookConceptsRules,
  ...codebookHierarchyRules,
  ...codebookLabelsRules,
  ...commonRules,
  ...projectAlpacaMapsRules,
  ...projectBibliographyRules,
  ...projectBibliographyKeysRules,
  ...projectCopiedFilesRules,
  ...projectExportBlocksRules,
  ...projectExportPathsRules,
  ...projectExportValuesRules,
  ...projectExternalValuesRules,
  ...projectIncludesRules,
  ...projectItemLabelsRules,
  ...projectLinksRules,
  ...projectManifestRules,
  ...projectPartialCheckRules,
  ...projectPhasePlanRules,
  ...projectPhasesRules,
  ...projectQuestionsRules,
  ...projectRelationMapsRules,
  ...projectQuotationsRules,
  ...projectSourceTextsRules,
  ...projectSourcesRules,
  ...projectUnsupportedFormatsRules,
  ...syntaxRules,
  ...templateChoicesRules,
  ...templateClausesRules,
  ...templateDefinitionsRules,
  ...templateRolesRules,
];
