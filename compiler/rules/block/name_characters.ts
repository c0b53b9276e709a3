/**
 * E033: characters that a name may not contain.
 *
 * @module
 */

import { type Language, type LocalizedText, quoteText } from "../../base/i18n.ts";
import type { Project } from "../../model/project.ts";
import {
  findInvalidCharacters,
  isCodeName,
  removeInvisibleCharacters,
  toCodeKey,
} from "../../syntax/names.ts";
import { NATIVE_COMMAS, splitAtOtherSeparators } from "../../syntax/values.ts";
import type { SpannedText } from "../../text/span.ts";
import { createReplacement } from "../../text/text_edit.ts";
import type { Location } from "../../text/text_file.ts";
import { createUnderscoreFixes } from "../common.ts";
import { createFix, createReplacementFix, defineRule, type DiagnosticSink, type Fix } from "../diagnostic.ts";

const MAX_LISTED_CHARACTERS = 3;

/** The first entry whose pattern matches describes a character. */
const CHARACTER_CLASSES: readonly (readonly [RegExp, LocalizedText])[] = [
  [/\u200e/, { en: "an invisible left-to-right mark", pt: "uma marca invisível da esquerda para a direita" }],
  [/\u200f/, { en: "an invisible right-to-left mark", pt: "uma marca invisível da direita para a esquerda" }],
  [/[\u061c\u202a-\u202e\u2066-\u2069]/, {
    en: "an invisible direction mark",
    pt: "uma marca invisível de direção",
  }],
  [/\u200b/, { en: "an invisible zero-width space", pt: "um espaço invisível de largura zero" }],
  [/\u200c/, { en: "an invisible non-joiner", pt: "um separador invisível de letras" }],
  [/\u200d|\u2060/, { en: "an invisible joiner", pt: "um ligador invisível" }],
  [/\u00ad/, { en: "an invisible soft hyphen", pt: "um hífen condicional invisível" }],
  [/ /, { en: "a space", pt: "um espaço" }],
  [/\s/, { en: "a special space", pt: "um espaço especial" }],
];
const INVISIBLE: LocalizedText = { en: "an invisible character", pt: "um caractere invisível" };

function formatCharacter(character: string, language: Language): string {
  const isInvisible = removeInvisibleCharacters(character) === "" || character < " ";
  const description = CHARACTER_CLASSES.find(([pattern]) => pattern.test(character))?.[1] ??
    (isInvisible ? INVISIBLE : undefined);
  const name = description?.[language] ?? quoteText(character);
  const codePoint = character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0");
  return /[ -~]/.test(character) ? name : `${name} (U+${codePoint})`;
}

/**
 * Lists the distinct invalid characters of `name`. Spaces are omitted if there is any other invalid character.
 */
function formatInvalidCharacters(name: string, language: Language): string {
  const characters = new Set(findInvalidCharacters(name));
  if (characters.size > 1) characters.delete(" ");
  return [...characters].slice(0, MAX_LISTED_CHARACTERS).map((character) =>
    formatCharacter(character, language)
  ).join(
    ", ",
  );
}

function createInvisibleCharacterFix(location: Location, text: string): Fix {
  return createFix(
    "Remove the invisible characters",
    "Remover os caracteres invisíveis",
    createReplacement(location, text),
    true,
  );
}

function getNameFixes(name: SpannedText, location: Location): Fix[] {
  const visibleText = removeInvisibleCharacters(name.text).trim();
  return isCodeName(visibleText)
    ? [createInvisibleCharacterFix(location, visibleText)]
    : createUnderscoreFixes(name, location);
}

function getListFixes(code: SpannedText, location: Location, { codebook }: Project): Fix[] {
  const visibleText = removeInvisibleCharacters(code.text).trim();
  if (visibleText === "" || isCodeName(visibleText)) {
    return [createInvisibleCharacterFix(location, visibleText)];
  }
  const codes = splitAtOtherSeparators(visibleText);
  if (codes.length === 0 || !codes.every(isCodeName)) return createUnderscoreFixes(code, location);
  // A semicolon need not mean a comma, and the ontology may define the whole text as one concept.
  const isSafe =
    findInvalidCharacters(visibleText).every((character) =>
      NATIVE_COMMAS.includes(character) || character.trim() === ""
    ) &&
    !codebook.vocabulary.has(toCodeKey(visibleText));
  return [createReplacementFix(location, codes.join(", "), isSafe)];
}

const invalidCharacter = defineRule<SpannedText>({
  code: "E033",
  severity: "error",
  en: ({ text }) => [
    `${quoteText(text)} holds ${formatInvalidCharacters(text, "en")}, which a name may not have`,
    "Use letters, digits, `_` and `-` only, and the plain comma `,` between codes.",
  ],
  pt: ({ text }) => [
    `${quoteText(text)} contém ${formatInvalidCharacters(text, "pt")}, o que um nome não pode ter`,
    "Use apenas letras, algarismos, `_` e `-`, e a vírgula comum `,` entre os códigos.",
  ],
  getFixes: getNameFixes,
});

export const invalidCharacterInList = defineRule<SpannedText>({
  ...invalidCharacter,
  getFixes: getListFixes,
});

export function checkNameCharacters(name: SpannedText, report: DiagnosticSink): void {
  if (!isCodeName(name.text)) report(invalidCharacter, name, name);
}

/** Reports a concept's `name` that looks valid, but that no code can match because of invisible characters. */
export function checkConceptName(name: SpannedText, report: DiagnosticSink): void {
  if (!isCodeName(name.text) && isCodeName(removeInvisibleCharacters(name.text).trim())) {
    report(invalidCharacter, name, name);
  }
}

export const RULES = [invalidCharacter, invalidCharacterInList];
