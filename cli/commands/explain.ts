import {
  appendHint,
  findClosestName,
  formatOptionalSuggestion,
  quoteText,
  SynesisError,
} from "../../compiler/base/mod.ts";
import { ENTRIES } from "../../compiler/explain/mod.ts";
import { FIELD_TYPES, isOneOf } from "../../compiler/syntax/mod.ts";
import { defineCommand, EXIT_STATUS } from "../args/command.ts";
import {
  formatDiagnosticList,
  formatDiagnosticPage,
  formatFieldTypeList,
  formatFieldTypePage,
} from "../render/manual_page.ts";
import { createColorizer, printLine } from "../terminal/terminal.ts";

export default defineCommand({
  operands: "[CODE|TYPE]",
  arity: [0, 1],
  description: {
    en: "Explains a diagnostic or a field type, with a wrong and a right example. Alone, lists them all.",
    pt: "Explica um diagnóstico ou um tipo de campo, com um exemplo errado e um certo. Sozinho, lista todos.",
  },
  options: {},
  examples: ["synesis explain E020", "synesis explain chain", "synesis explain"],
  run({ operands: [requestedTopic], language }) {
    if (requestedTopic === undefined) {
      printLine(`${formatDiagnosticList(language)}\n\n${formatFieldTypeList(language)}`);
      return EXIT_STATUS.success;
    }
    const topic = requestedTopic.toUpperCase().replace(/^SYNESIS_/, "");
    const colorize = createColorizer(Deno.stdout);
    if (isOneOf(FIELD_TYPES, topic)) printLine(formatFieldTypePage(topic, language, colorize));
    else if (ENTRIES.has(topic)) printLine(formatDiagnosticPage(topic, language, colorize));
    else throw createUnknownTopicError(requestedTopic, findClosestTopic(topic));
    return EXIT_STATUS.success;
  },
});

/** Codes with different numbers are unrelated, so only a code with the same number is suggested. */
function findClosestTopic(topic: string): string | undefined {
  const [, letter, number] = /^([A-Z]?)(\d+)$/.exec(topic) ?? [];
  if (number === undefined) return findClosestName(topic, FIELD_TYPES);
  const matchingCodes = [...ENTRIES.keys()].filter((code) => Number(code.slice(1)) === Number(number)).sort();
  return matchingCodes.find((code) => code[0] === letter) ?? matchingCodes[0];
}

function createUnknownTopicError(requestedTopic: string, suggestion: string | undefined): SynesisError {
  const message = {
    en: `${quoteText(requestedTopic)} is neither a diagnostic nor a field type`,
    pt: `${quoteText(requestedTopic)} não é um diagnóstico nem um tipo de campo`,
  };
  const fallbackHint = { en: "`synesis explain` lists them.", pt: "`synesis explain` lista todos." };
  return new SynesisError(
    "invalid-argument",
    appendHint(message, formatOptionalSuggestion(suggestion) ?? fallbackHint),
  );
}
