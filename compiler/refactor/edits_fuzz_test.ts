import assert from "node:assert/strict";
import fc from "npm:fast-check@4.3.0";
import {
  applyToWorkspace,
  createMutatedSamples,
  exportWithoutPositions,
  getFuzzParameters,
  loadExampleSample,
  loadSamples,
  openSample,
  type Sample,
} from "../../testdata/support/edits.ts";
import { SynesisError } from "../base/errors.ts";
import { foldCaseAndAccents } from "../base/strings.ts";
import { formatFile } from "../formatter/format.ts";
import type { Project } from "../model/project.ts";
import { findNameOccurrences, getBlockNames, getNonBlockNames, type NameId } from "../model/symbol_index.ts";
import { type Diagnostic, getDiagnosticCode, getDiagnosticFixes } from "../rules/diagnostic.ts";
import { isCodeName, toCodeKey } from "../syntax/names.ts";
import { applyEdits, groupEditsByFile, type TextEdit } from "../text/text_edit.ts";
import { computeSafeFixes } from "./autofix.ts";
import { EditTransaction } from "./edit_transaction.ts";
import { mergeCodes } from "./merge.ts";
import { renameSymbol } from "./rename.ts";

const SAMPLES = loadSamples();
const EXAMPLE = loadExampleSample();
const sampleArbitrary = fc.oneof(createMutatedSamples(SAMPLES), createMutatedSamples([EXAMPLE]));

const formatAll = (project: Project) =>
  [...project.files.keys()].flatMap((path) => formatFile(project, path));
const getNonWhitespaceText = (project: Project) =>
  [...project.files.values()].map(({ text }) => text.replace(/[\s\u200b]/g, "").toUpperCase());

function checkFormat(sample: Sample) {
  const study = openSample(sample);
  const before = study.project;
  const diagnostics = study.diagnostics.map(getDiagnosticCode).sort();
  applyToWorkspace(study.workspace, formatAll(before));
  assert.deepEqual(formatAll(study.project), [], sample.name);
  assert.deepEqual(getNonWhitespaceText(study.project), getNonWhitespaceText(before), sample.name);
  assert.deepEqual(study.diagnostics.map(getDiagnosticCode).sort(), diagnostics, sample.name);
  if (before.isUsable) {
    assert.deepEqual(exportWithoutPositions(study.project), exportWithoutPositions(before), sample.name);
  }
}

Deno.test("formatFile() is idempotent and preserves non-whitespace text, diagnostics and exported values", () => {
  SAMPLES.forEach(checkFormat);
  fc.assert(fc.property(sampleArbitrary, checkFormat), getFuzzParameters(150));
});

function collectNames(project: Project): NameId[] {
  const blockNames = [...project.dataFiles.values()].flatMap(({ blocks }) => blocks)
    .flatMap(({ resolved }) => getBlockNames(resolved));
  const entries = blockNames.concat(
    [...project.files.keys()].flatMap((path) => getNonBlockNames(project, path)),
  );
  return [
    ...new Map(entries.map(({ kind, key, field }) => [`${kind} ${key} ${field}`, { kind, key, field }]))
      .values(),
  ];
}

function tryComputeEdits(computeEdits: () => TextEdit[]): TextEdit[] | undefined {
  try {
    return computeEdits();
  } catch (error) {
    if (!(error instanceof SynesisError)) throw error;
  }
}

function assertNoNewError(before: string[], after: string[], name: string) {
  const unmatched = [...before];
  const added = after.filter((code) =>
    !unmatched.includes(code) || !unmatched.splice(unmatched.indexOf(code), 1)
  );
  assert.deepEqual(added, [], name);
}

/** Normalizes case, since keys are case-folded, and order, since the export sorts by name. */
function normalizeExport(value: unknown, oldName: string, name: string): unknown {
  const normalizeText = (entry: string) =>
    entry.toLowerCase().normalize("NFC").replaceAll(name.toLowerCase(), oldName.toLowerCase());
  if (typeof value === "string") return normalizeText(value);
  if (value === null || typeof value !== "object") return value;
  const entries = Object.entries(value).map(([key, entry]) =>
    JSON.stringify([Array.isArray(value) ? "" : normalizeText(key), normalizeExport(entry, oldName, name)])
  );
  return entries.sort().map((entry) => JSON.parse(entry));
}

Deno.test("renameSymbol() changes one name in the export and no other byte in the files", () => {
  let successCount = 0;
  const property = fc.property(
    fc.oneof(fc.constantFrom(...SAMPLES), sampleArbitrary),
    fc.nat(),
    (sample, choice) => {
      const study = openSample(sample);
      const { project: before, errors } = study;
      const names = collectNames(before);
      const id = names[choice % names.length];
      const name = id?.kind === "relation" ? "ZZQ_É" : "zzq_é";
      const edits = id && tryComputeEdits(() => renameSymbol([before], id, name).edits);
      if (!edits) return;
      successCount++;
      for (const edit of edits) {
        assert.equal(
          foldCaseAndAccents(toCodeKey(edit.file.slice(edit))),
          foldCaseAndAccents(toCodeKey(id.key)),
        );
        assert.equal(edit.text, name);
      }
      applyToWorkspace(study.workspace, edits);
      assert.deepEqual(findNameOccurrences(study.project, id), [], sample.name);
      assertNoNewError(errors, study.errors, sample.name);
      // The export has a built-in `location` member, and prefixes a field of that name.
      if (errors.length > 0 || id.key === "location") return;
      const [expected, actual] = [before, study.project].map((project) =>
        normalizeExport(exportWithoutPositions(project), id.key, name)
      );
      assert.deepEqual(actual, expected, sample.name);
    },
  );
  fc.assert(property, getFuzzParameters(150));
  assert.ok(successCount > 50);
});

Deno.test("mergeCodes() removes all uses of the merged codes, adds no error and moves every excerpt to the target", () => {
  let successCount = 0;
  const choices = fc.array(fc.nat(), { minLength: 2, maxLength: 4 });
  const property = fc.property(
    fc.oneof(fc.constant(EXAMPLE), sampleArbitrary),
    choices,
    (sample, choices) => {
      const study = openSample(sample);
      const { project: before, errors } = study;
      const codeKeys = collectNames(before).filter(({ kind, key }) => kind === "code" && isCodeName(key)).map(
        (
          { key },
        ) => key,
      );
      const [target, ...codes] = new Set(choices.map((choice) => codeKeys[choice % codeKeys.length]));
      const edits = target && tryComputeEdits(() => mergeCodes([before], codes, target));
      if (!edits) return;
      successCount++;
      applyToWorkspace(study.workspace, edits);
      const after = study.project;
      for (const key of codes) {
        assert.deepEqual(findNameOccurrences(after, { kind: "code", key }), [], sample.name);
      }
      assertNoNewError(errors, study.errors, sample.name);
      assert.equal(
        after.findItemsUsing(new Set([target])).length,
        before.findItemsUsing(new Set([target, ...codes])).length,
      );

      // A line that contains none of the codes is preserved, possibly as a comment.
      const resultText = [...after.files.values()].map(({ text }) => text).join("\n");
      const isAffected = (line: string) =>
        [target, ...codes, "end ontology"].some((key) => line.toLowerCase().normalize("NFC").includes(key));
      for (const line of [...before.files.values()].flatMap(({ text }) => text.split(/[\r\n]/))) {
        const trimmedLine = line.trim().replace(/\s*(,|->|:)$/, "").replace(/^\w+$/, "");
        assert.ok(
          isAffected(line.replace(/\s+/g, " ")) || /^end\s*ontology/i.test(trimmedLine) ||
            resultText.includes(trimmedLine),
          line,
        );
      }
    },
  );
  fc.assert(property, getFuzzParameters(150));
  assert.ok(successCount > 40);
});

const isSyntaxError = ({ rule }: Diagnostic) => ["X001", "X002", "X003", "X004"].includes(rule.code);

function checkFixes(sample: Sample) {
  const study = openSample(sample);
  const { project, diagnostics } = study;
  for (const diagnostic of diagnostics.slice(0, 20)) {
    const { rule, file, start } = diagnostic;
    for (const { edits, title } of getDiagnosticFixes(diagnostic, project)) {
      const label = `${sample.name}: ${rule.code} at ${file.slice(file.getLineSpanAt(start))}: ${title.en}`;
      applyToWorkspace(study.workspace, edits);
      const before = edits.filter((edit) => edit.file === file && edit.end <= start && edit.start < start);
      const shiftedStart = before.reduce(
        (offset, edit) => offset + edit.text.length - (edit.end - edit.start),
        start,
      );
      const message = rule.en(diagnostic.args)[0];
      const isSame = (other: Diagnostic) => other.rule === rule && rule.en(other.args)[0] === message;
      const isStillReported = study.diagnostics.some((entry) =>
        isSame(entry) && entry.file.path === file.path && entry.start === shiftedStart
      );
      assert.ok(
        !isStillReported || study.diagnostics.filter(isSame).length < diagnostics.filter(isSame).length,
        label,
      );
      // Fixing a syntax error, or converting free text to a field, can expose another syntax error.
      const paths = new Set(edits.map(({ file }) => file.path));
      const hasSyntaxError = (diagnostics: Diagnostic[]) =>
        diagnostics.some((other) => paths.has(other.file.path) && isSyntaxError(other));
      if (!hasSyntaxError(diagnostics) && rule.code !== "X007") {
        assert.ok(!hasSyntaxError(study.diagnostics), label);
      }
      for (const { path, text } of groupEditsByFile(edits).keys()) study.workspace.vfs.open(path, text);
    }
  }
}

Deno.test("each quick fix removes its diagnostic and adds no syntax error", () => {
  SAMPLES.forEach(checkFixes);
  fc.assert(fc.property(sampleArbitrary, checkFixes), getFuzzParameters(150));
});

Deno.test("computeSafeFixes() reaches a fixpoint, and EditTransaction.edits reproduces the text of all passes", () => {
  const property = fc.property(createMutatedSamples([EXAMPLE], 30), (sample) => {
    const study = openSample(sample);
    const original = study.project;
    const transaction = new EditTransaction(study.workspace);
    const getSnapshot = () => transaction.workspace.getSnapshot(original.path);
    for (let pass = 0, edits; (edits = computeSafeFixes(getSnapshot())).length > 0; pass++) {
      assert.ok(pass < 10);
      transaction.apply(edits);
    }
    transaction.apply(formatAll(getSnapshot().project));
    transaction.apply(
      tryComputeEdits(() => mergeCodes([getSnapshot().project], ["Trust"], "Belonging")) ?? [],
    );
    for (const [file, edits] of groupEditsByFile(transaction.edits)) {
      assert.equal(applyEdits(file.text, edits), getSnapshot().project.files.get(file.path)!.text);
    }
    assert.equal(study.project, original);
  });
  fc.assert(property, getFuzzParameters(40));
});
