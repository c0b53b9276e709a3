/**
 * Runs every rule on a project. Checks that depend on a failed one are skipped.
 *
 * Each group of rules is memoized on its inputs, so the diagnostics of an unchanged file keep their identity.
 *
 * @module
 */

import { appendToGroup, copyEntries } from "../base/collections.ts";
import { MAX_PROJECT_DIAGNOSTICS } from "../base/limits.ts";
import { memoize } from "../base/memo.ts";
import type { Task } from "../base/task.ts";
import type { Codebook } from "../model/codebook.ts";
import type { DataFile } from "../model/data_file.ts";
import type { Project } from "../model/project.ts";
import type { Template } from "../model/template.ts";
import { checkFile, type FileCheck } from "./block/check_file.ts";
import { checkConceptLists } from "./block/role_lists.ts";
import { checkAliases } from "./codebook/aliases.ts";
import { checkConcepts, checkOntologyFieldsListed } from "./codebook/concepts.ts";
import { checkHierarchy, getUnusedConceptDiagnostics } from "./codebook/hierarchy.ts";
import { checkLabels } from "./codebook/labels.ts";
import { applyConflicts } from "./conflicts.ts";
import { type Diagnostic, runChecks, runFileChecks } from "./diagnostic.ts";
import { checkBibliography, checkRecords } from "./project/bibliography.ts";
import { CopyDetector } from "./project/copied_files.ts";
import { checkExportBlocks } from "./project/export_blocks.ts";
import { checkExternalValues } from "./project/external_values.ts";
import { checkIncludes, reportReadErrors, reportTooManyDiagnostics } from "./project/includes.ts";
import { getItemLabelDiagnostics } from "./project/item_labels.ts";
import { reportUnlinkedReferences } from "./project/links.ts";
import { checkManifest } from "./project/manifest.ts";
import { applyPartialCheck } from "./project/partial_check.ts";
import { checkPhases } from "./project/phases.ts";
import { checkQuestions } from "./project/questions.ts";
import { QuotationChecker } from "./project/quotations.ts";
import { checkSourceTexts } from "./project/source_texts.ts";
import { checkSources } from "./project/sources.ts";
import { checkFormats } from "./project/unsupported_formats.ts";
import { reportParseErrors } from "./syntax.ts";
import { checkChoices } from "./template/choices.ts";
import { checkClauses } from "./template/clauses.ts";
import { checkDefinitions } from "./template/definitions.ts";
import { checkRoles } from "./template/roles.ts";

/** Diagnostics by file path, sorted by offset. A file without diagnostics has no entry. */
export type DiagnosticsByFile = ReadonlyMap<string, readonly Diagnostic[]>;

/** How many diagnostics are shown of the file that exceeds `MAX_PROJECT_DIAGNOSTICS`. */
const SAMPLE_DIAGNOSTIC_COUNT = 1000;

const getTemplateDiagnostics = memoize((template: Template) =>
  runFileChecks(template.file, (report) => {
    if (!template.isUsable) return reportParseErrors(template.tree.errors, report);
    checkClauses(template, report);
    checkDefinitions(template, report);
    checkChoices(template, report);
    checkRoles(template, report);
    reportUnlinkedReferences(template, report);
  })
);

const getCodebookDiagnostics = memoize((codebook: Codebook, template: Template) =>
  runChecks((report) => {
    checkConcepts(codebook, report);
    if (template.getFields("ONTOLOGY").some(({ type }) => type === "CODE")) {
      checkConceptLists(codebook, report);
    }
  })
);

const getRoleDiagnostics = memoize((codebook: Codebook) =>
  runChecks((report) => {
    checkLabels(codebook, report);
    checkAliases(codebook, report);
    checkHierarchy(codebook, report);
  })
);

/** Checks the successive versions of one project. */
export class Checker {
  readonly #fileChecks = new Map<string, FileCheck>();
  readonly #quotationChecker = new QuotationChecker();
  readonly #copyDetector = new CopyDetector();

  /** Returns a checker that starts from this one's results. */
  fork(): Checker {
    const fork = new Checker();
    copyEntries(this.#fileChecks, fork.#fileChecks);
    return fork;
  }

  /** Reads no transcript if `includesSourceTexts` is false. */
  *check(project: Project, includesSourceTexts = true): Task<DiagnosticsByFile> {
    if (project.reviewFile) return yield* this.#checkReview(project, project.reviewFile);
    const { manifest, template, bibliography, codebook, dataFiles, isUsable } = project;
    if (manifest?.tree.errors.length) {
      const parseErrors = runFileChecks(
        manifest.file,
        (report) => reportParseErrors(manifest.tree.errors, report),
      );
      return mergeDiagnostics(applyConflicts(project, [parseErrors], new Map()));
    }

    const lists: (readonly Diagnostic[])[] = [runChecks((report) => reportReadErrors(project, report))];
    if (manifest) {
      lists.push(runFileChecks(manifest.file, (report) => {
        checkManifest(manifest, report);
        checkIncludes(project, report);
        checkFormats(project, report);
        checkQuestions(manifest, report);
        checkExportBlocks(project, report);
        checkPhases(project, report);
        if (isUsable) checkOntologyFieldsListed(project, report);
      }));
    }
    if (template.file.path) lists.push(getTemplateDiagnostics(template));
    if (bibliography) lists.push(runChecks((report) => checkBibliography(project, report)));

    for (const path of this.#fileChecks.keys()) if (!dataFiles.has(path)) this.#fileChecks.delete(path);
    let remainingCount = MAX_PROJECT_DIAGNOSTICS;
    for (const [path, data] of dataFiles) {
      const previous = this.#fileChecks.get(path);
      const isCurrent = previous?.data === data && previous.vocabulary === codebook.vocabulary;
      const check = isCurrent
        ? previous
        : yield* checkFile(data, codebook.vocabulary, previous, remainingCount);
      if ((remainingCount -= check.diagnostics.length) < 0) {
        this.#fileChecks.delete(path);
        const limitError = runFileChecks(data.file, reportTooManyDiagnostics);
        return mergeDiagnostics([...lists, limitError, check.diagnostics.slice(0, SAMPLE_DIAGNOSTIC_COUNT)]);
      }
      this.#fileChecks.set(path, check);
      if (check.diagnostics.length > 0) lists.push(check.diagnostics);
      if (!isCurrent) yield;
    }

    if (isUsable) {
      lists.push(getCodebookDiagnostics(codebook, template));
      lists.push(getItemLabelDiagnostics(project.annotationFiles, project));
      if (template.hasRoles) lists.push(getRoleDiagnostics(codebook), getUnusedConceptDiagnostics(project));
      lists.push(runChecks((report) => {
        checkSources(project, report);
        checkRecords(project, report);
        this.#copyDetector.check(project, report);
        checkExternalValues(project, report);
        if (includesSourceTexts) checkSourceTexts(project, report);
      }));
      if (includesSourceTexts) lists.push(...yield* this.#quotationChecker.check(project));
    }
    return mergeDiagnostics(applyConflicts(project, applyPartialCheck(project, lists), this.#fileChecks));
  }

  /** Runs the rules that need only the template and the ontology. The project's own files are not reported. */
  *#checkReview(project: Project, reviewFile: DataFile): Task<DiagnosticsByFile> {
    const { path } = reviewFile.file;
    const check = yield* checkFile(reviewFile, project.codebook.vocabulary, this.#fileChecks.get(path));
    this.#fileChecks.set(path, check);
    const lists = [check.diagnostics, getItemLabelDiagnostics([reviewFile], project)];
    const diagnostics = mergeDiagnostics(applyConflicts(project, lists, this.#fileChecks)).get(path);
    return new Map(diagnostics && [[path, diagnostics]]);
  }
}

const compareByOffset = (a: Diagnostic, b: Diagnostic) => a.start - b.start;

const groupByFile = memoize((list: readonly Diagnostic[]) => {
  const groups = new Map<string, Diagnostic[]>();
  for (const diagnostic of list) appendToGroup(groups, diagnostic.file.path, diagnostic);
  for (const group of groups.values()) group.sort(compareByOffset);
  return groups;
});

function mergeDiagnostics(lists: readonly (readonly Diagnostic[])[]): DiagnosticsByFile {
  const merged = new Map<string, readonly Diagnostic[]>();
  for (const list of lists) {
    for (const [path, group] of groupByFile(list)) {
      merged.set(path, merged.get(path)?.concat(group).sort(compareByOffset) ?? group);
    }
  }
  return merged;
}
