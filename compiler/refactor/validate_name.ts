/**
 * Validates a new name: its syntax, and conflicts with other interpretations.
 *
 * @module
 */

import { type LocalizedText, quoteText } from "../base/i18n.ts";
import { getRelationSlots, isDeclaredRelation } from "../model/chains.ts";
import type { Project } from "../model/project.ts";
import { getBuiltinField } from "../model/roles.ts";
import { findNameOccurrences, type NameId, type NameKind } from "../model/symbol_index.ts";
import { isDefinableConceptName } from "../rules/block/codes.ts";
import { EXPORTED_MEMBERS } from "../rules/template/roles.ts";
import {
  isCodeName,
  isIdentifier,
  isSourceKey,
  isUpperCase,
  toCaselessKey,
  toCodeKey,
  toExactKey,
  toFieldKey,
} from "../syntax/names.ts";

interface NameSyntax {
  computeKey(text: string): string;
  isValid(text: string): boolean;
  readonly hint: LocalizedText;
}

const IDENTIFIER = {
  isValid: isIdentifier,
  hint: {
    en: "Start with a letter, and use letters, digits, `_` and `-` only.",
    pt: "Comece com uma letra e use apenas letras, algarismos, `_` e `-`.",
  },
};

const NAME_SYNTAX: Record<NameKind, NameSyntax> = {
  code: {
    computeKey: toCodeKey,
    isValid: (text) => isDefinableConceptName({ text, key: toCodeKey(text) }),
    hint: {
      en: "Use letters, digits, `_` and `-` only, and not the word `FIELDS`.",
      pt: "Use apenas letras, algarismos, `_` e `-`, e não a palavra `FIELDS`.",
    },
  },
  topic: {
    computeKey: toExactKey,
    isValid: isCodeName,
    hint: { en: "Use letters, digits, `_` and `-` only.", pt: "Use apenas letras, algarismos, `_` e `-`." },
  },
  source: {
    computeKey: toCaselessKey,
    // BibTeX would parse these characters as the start of a value or the end of an entry.
    isValid: (text) =>
      isSourceKey(text) && !text.startsWith("@") &&
      ![...'=()"'].some((character) => text.includes(character)),
    hint: {
      en: 'Leave out spaces and the characters `# , = " ( ) { }`.',
      pt: 'Não use espaços nem os caracteres `# , = " ( ) { }`.',
    },
  },
  field: { computeKey: toFieldKey, ...IDENTIFIER },
  relation: { computeKey: toExactKey, ...IDENTIFIER },
  label: { computeKey: toExactKey, ...IDENTIFIER },
};

/** Trims `input` and strips the optional `@` of a source key. */
export function normalizeInputName(kind: NameKind, input: string): string {
  const name = input.trim();
  return kind === "source" && name.startsWith("@") ? name.slice(1) : name;
}

export function computeNameKey(kind: NameKind, name: string): string {
  return NAME_SYNTAX[kind].computeKey(name);
}

export function validateNameSyntax(kind: NameKind, name: string): LocalizedText | undefined {
  const { isValid, hint } = NAME_SYNTAX[kind];
  if (isValid(name)) return undefined;
  return {
    en: `${quoteText(name)} cannot be used as a name. ${hint.en}`,
    pt: `${quoteText(name)} não pode ser usado como nome. ${hint.pt}`,
  };
}

export function validateNotBuiltinField(field: string): LocalizedText | undefined {
  return getBuiltinField(field) && {
    en: `The field name ${
      quoteText(field)
    } has a fixed meaning, so the data would be read or exported differently.`,
    pt: `O nome de campo ${
      quoteText(field)
    } tem significado fixo, e os dados seriam lidos ou exportados de outro modo.`,
  };
}

/** Returns an error if `name`, substituted for `id`, would be interpreted as something else. */
export function validateNameUnambiguous(
  project: Project,
  id: NameId,
  name: string,
): LocalizedText | undefined {
  switch (id.kind) {
    case "code":
      return validateNotRelation(project, id.key, name) ?? validateNotConceptLabel(project, id.key, name);
    case "field":
      return validateNotBuiltinField(name) ?? validateNotExportMember(project, id.key, name);
    case "relation": {
      const codes = findNameOccurrences(project, { kind: "code", key: toCodeKey(name) });
      return codes.some(({ text }) => toExactKey(text) === toExactKey(name))
        ? {
          en: `${quoteText(name)} is a code, and chains could not tell it from the relation.`,
          pt: `${quoteText(name)} é um código, e as cadeias não o distinguiriam da relação.`,
        }
        : undefined;
    }
    case "source":
      return toCaselessKey(name) !== id.key && project.records?.byKey.has(toCaselessKey(name))
        ? {
          en: `${quoteText(name)} is already the key of a record in the dataset.`,
          pt: `${quoteText(name)} já é a chave de um registro do conjunto de dados.`,
        }
        : undefined;
  }
}

function validateNotExportMember(
  { template }: Project,
  oldKey: string,
  name: string,
): LocalizedText | undefined {
  const isChecked = template.hasRoles && template.fields.get(oldKey)?.scope === "ONTOLOGY";
  if (!isChecked || !EXPORTED_MEMBERS.includes(name.toLowerCase())) return undefined;
  return {
    en: `Exports already give each concept a ${quoteText(name)}. Choose another name.`,
    pt: `As exportações já dão a cada conceito um ${quoteText(name)}. Escolha outro nome.`,
  };
}

/**
 * A chain without declared relations also parses an undefined uppercase name in a relation position as one.
 */
export function validateNotRelation(
  project: Project,
  oldKey: string,
  name: string,
): LocalizedText | undefined {
  const { template, codebook: { vocabulary } } = project;
  const isDeclared = template.definitions.some((spec) => isDeclaredRelation(spec, name));
  const isImplicitRelation = isUpperCase(name) && !vocabulary.has(oldKey) &&
    !vocabulary.has(toCodeKey(name)) &&
    project.findItemsUsing(new Set([oldKey])).some(({ chains }) =>
      chains.some(({ spec, elements }) =>
        spec!.relations.size === 0 && elements.length % 2 === 1 &&
        getRelationSlots(elements).some(({ key, text }) => key === oldKey && !isUpperCase(text))
      )
    );
  if (!isDeclared && !isImplicitRelation) return undefined;
  return {
    en: `In a chain, ${quoteText(name)} would be read as a relation. Choose another name.`,
    pt: `Em uma cadeia, ${quoteText(name)} seria lido como relação. Escolha outro nome.`,
  };
}

function validateNotConceptLabel(
  { codebook }: Project,
  oldKey: string,
  name: string,
): LocalizedText | undefined {
  const key = toCodeKey(name);
  for (const [term, concept] of key === oldKey ? [] : codebook.vocabulary.labels) {
    if (toCodeKey(term) !== key || toCodeKey(concept) === oldKey) continue;
    return {
      en: `${quoteText(name)} is already a label of the concept ${quoteText(concept)}.`,
      pt: `${quoteText(name)} já é um rótulo do conceito ${quoteText(concept)}.`,
    };
  }
}
