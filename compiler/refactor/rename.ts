/**
 * Renames every reference to a symbol, excluding free text and comments.
 *
 * Both functions take the candidate `projects`, the requesting one first. The rename applies to those
 * connected to it by a file that contains the name.
 *
 * @module
 */

import { SynesisError } from "../base/errors.ts";
import { type LocalizedText, quoteText } from "../base/i18n.ts";
import type { FieldSpec } from "../model/field_spec.ts";
import type { Project } from "../model/project.ts";
import { findNameOccurrences, type NameId } from "../model/symbol_index.ts";
import { toExactKey } from "../syntax/names.ts";
import { createReplacement, type SourceChange } from "../text/text_edit.ts";
import { deduplicateByFile, findAffectedProjects } from "./affected_projects.ts";
import { findRenameLocations } from "./rename_locations.ts";
import { formatFileLine, validateReferencesComplete } from "./rename_preconditions.ts";
import { findTranscriptMoves } from "./transcript_moves.ts";
import {
  computeNameKey,
  normalizeInputName,
  validateNameSyntax,
  validateNameUnambiguous,
  validateNotBuiltinField,
} from "./validate_name.ts";

/** Checks the preconditions that do not depend on the new name. */
export function validateRenamable(projects: readonly Project[], id: NameId): LocalizedText | undefined {
  return validatePreconditions([
    ...findAffectedProjects(projects, (project) => findRenameLocations(project, id)).keys(),
  ], id);
}

export function renameSymbol(projects: readonly Project[], id: NameId, newName: string): SourceChange {
  const name = normalizeInputName(id.kind, newName);
  const locationsByProject = findAffectedProjects(projects, (project) => findRenameLocations(project, id));
  const affectedProjects = [...locationsByProject.keys()];
  const error = validatePreconditions(affectedProjects, id) ?? validateNameSyntax(id.kind, name) ??
    validateNameUnused(affectedProjects, id, name) ??
    affectedProjects.map((project) => validateNameUnambiguous(project, id, name)).find(Boolean);
  if (error) throw new SynesisError("refactoring-rejected", error);
  const edits = deduplicateByFile(projects[0].fileSystem, [...locationsByProject.values()]).filter((
    location,
  ) => location.file.slice(location) !== name)
    .map((location) => createReplacement(location, name));
  return {
    edits,
    moves: id.kind === "source"
      ? findTranscriptMoves(affectedProjects, id.key, computeNameKey(id.kind, name))
      : [],
  };
}

function validatePreconditions(projects: readonly Project[], id: NameId): LocalizedText | undefined {
  return projects.map((project) => validateNoExternalBinding(project, id)).find(Boolean) ??
    validateReferencesComplete(projects, id);
}

function validateNameUnused(
  projects: readonly Project[],
  id: NameId,
  name: string,
): LocalizedText | undefined {
  const key = computeNameKey(id.kind, name);
  if (key === id.key) return undefined;
  const occurrences = projects.flatMap((project) => findNameOccurrences(project, { ...id, key }));
  const conflict = occurrences.find(({ role }) => role === "definition") ?? occurrences[0];
  if (!conflict) return undefined;
  const location = formatFileLine(projects[0], conflict);
  const hint = id.kind === "code"
    ? { en: "To join the two codes, merge them.", pt: "Para juntar os dois códigos, funda-os." }
    : { en: "Choose another name.", pt: "Escolha outro nome." };
  return {
    en: `${quoteText(conflict.text)} already exists, at ${location}. ${hint.en}`,
    pt: `${quoteText(conflict.text)} já existe, em ${location}. ${hint.pt}`,
  };
}

/** Returns an error if the name links `project` to external data that a rename does not edit. */
function validateNoExternalBinding(
  project: Project,
  { kind, key, field }: NameId,
): LocalizedText | undefined {
  if (kind === "source" && project.records?.byKey.has(key)) {
    return {
      en: `${quoteText(key)} is the key of a record in the dataset, which the source would lose.`,
      pt: `${quoteText(key)} é a chave de um registro do conjunto de dados, que a fonte perderia.`,
    };
  }
  if (kind === "field" && project.template.fields.get(key)?.origin === "bibliography") {
    return {
      en: `${quoteText(key)} is ON BIBLIOGRAPHY: it finds its values in the BibTeX entries by this name.`,
      pt: `${quoteText(key)} é ON BIBLIOGRAPHY: é por este nome que o campo acha seus valores no BibTeX.`,
    };
  }
  if (kind === "field") return validateNotBuiltinField(key);
  if (kind !== "label" && kind !== "topic") return undefined;
  const containsName = (spec: FieldSpec) =>
    kind === "label" ? spec.name === field && spec.type === "ENUMERATED" : spec.type === "TOPIC" &&
      project.sourceBlocks.some((source) =>
        source.getValues(spec.name).some(({ content }) => toExactKey(content.text) === key)
      );
  return project.template.getFields("SOURCE").filter(containsName).map((spec) =>
    validateValueIsLocal(key, spec)
  ).find(Boolean);
}

function validateValueIsLocal(
  value: string,
  { name, identifies, refersTo, origin }: FieldSpec,
): LocalizedText | undefined {
  if (identifies ?? refersTo) {
    return {
      en: `${quoteText(value)} is a value of ${
        quoteText(name)
      }, by which other projects are linked to this one.`,
      pt: `${quoteText(value)} é um valor de ${quoteText(name)}, pelo qual outros projetos se ligam a este.`,
    };
  }
  if (origin === "document") return undefined;
  return {
    en: `The values of ${
      quoteText(name)
    } come from the bibliography or a dataset, where they cannot be renamed.`,
    pt: `Os valores de ${
      quoteText(name)
    } vêm da bibliografia ou de um conjunto de dados, onde não são renomeados.`,
  };
}
