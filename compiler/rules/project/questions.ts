/**
 * The research questions of a project file.
 *
 * @module
 */

import { forEachDuplicate } from "../../base/collections.ts";
import { quoteText } from "../../base/i18n.ts";
import type { Manifest } from "../../model/manifest.ts";
import { parseQuestionLines } from "../../model/questions.ts";
import { isIdentifier, toCaselessKey, toCodeName } from "../../syntax/names.ts";
import type { SpannedText } from "../../text/span.ts";
import { createInsertion, createReplacement } from "../../text/text_edit.ts";
import type { Location } from "../../text/text_file.ts";
import {
  createFix,
  createReplacementFix,
  defineRule,
  type DiagnosticSink,
  getFirstOccurrenceNotes,
} from "../diagnostic.ts";

const invalidId = defineRule<{ rawId: SpannedText | undefined }>({
  code: "E091",
  severity: "error",
  en: ({ rawId }) => [
    rawId?.text ? `${quoteText(rawId.text)} cannot be the id of a question` : "This question has no id",
    "Start the line like `Q1:`. An id starts with a letter and has no spaces.",
  ],
  pt: ({ rawId }) => [
    rawId?.text
      ? `${quoteText(rawId.text)} não pode ser o identificador de uma pergunta`
      : "Esta pergunta não tem identificador",
    "Comece a linha como `Q1:`. Um identificador começa com letra e não tem espaços.",
  ],
  getFixes({ rawId }, location, { manifest }) {
    const id = findUnusedId(manifest!);
    const addIdFix = createFix(
      `Add the id ${quoteText(id)}`,
      `Acrescentar o identificador ${quoteText(id)}`,
      rawId?.text === ""
        ? createReplacement(location.file.toLocation(rawId), id)
        : createInsertion(location.file, location.start, `${id}: `),
    );
    if (!rawId?.text) return [addIdFix];
    const normalizedId = toCodeName(rawId.text);
    return [createReplacementFix(location, isIdentifier(normalizedId) ? normalizedId : id), addIdFix];
  },
});

const emptyQuestion = defineRule<{ id: string }>({
  code: "E092",
  severity: "error",
  en: ({ id }) => [`The question ${quoteText(id)} is empty`, "Write it after the colon, on the same line."],
  pt: (
    { id },
  ) => [`A pergunta ${quoteText(id)} está vazia`, "Escreva-a depois dos dois-pontos, na mesma linha."],
});

const duplicateId = defineRule<{ id: string; first: Location }>({
  code: "E093",
  severity: "error",
  en: ({ id }) => [`There is already a question ${quoteText(id)}`, "Give this one another id."],
  pt: ({ id }) => [`Já existe uma pergunta ${quoteText(id)}`, "Dê a esta outro identificador."],
  getFixes: (_, location, { manifest }) => [createReplacementFix(location, findUnusedId(manifest!))],
  getRelated: getFirstOccurrenceNotes,
});

export function checkQuestions(manifest: Manifest, report: DiagnosticSink): void {
  const questions = parseQuestionLines(manifest);
  for (const { node, id, idToken, text } of questions) {
    if (!isIdentifier(id)) report(invalidId, id ? idToken! : node, { rawId: idToken });
    else if (text === "") report(emptyQuestion, node, { id });
  }
  forEachDuplicate(
    questions,
    ({ id }) => isIdentifier(id) ? toCaselessKey(id) : undefined,
    ({ id, idToken }, first) => {
      report(duplicateId, idToken!, { id, first: manifest.file.toLocation(first.idToken!) });
    },
  );
}

function findUnusedId(manifest: Manifest): string {
  const usedIds = new Set(parseQuestionLines(manifest).map(({ id }) => id.toUpperCase()));
  let questionNumber = 1;
  while (usedIds.has(`Q${questionNumber}`)) questionNumber++;
  return `Q${questionNumber}`;
}

export const RULES = [invalidId, emptyQuestion, duplicateId];
