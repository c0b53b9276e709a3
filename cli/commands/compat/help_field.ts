import { findClosestName, formatSuggestion, quoteText } from "../../../compiler/base/mod.ts";
import { FIELD_TYPES, isOneOf } from "../../../compiler/syntax/mod.ts";
import { defineCommand, EXIT_STATUS } from "../../args/command.ts";
import { formatFieldTypeList, formatFieldTypePage } from "../../render/manual_page.ts";
import {
  createColorizer,
  printErrorLine,
  printLine,
  replaceControlCharacters,
} from "../../terminal/terminal.ts";

export default defineCommand({
  operands: "[TYPE]",
  arity: [0, 1],
  description: {
    en: "Lists the field types, or shows what one needs, allows and forbids.",
    pt: "Lista os tipos de campo, ou mostra o que um deles exige, aceita e não aceita.",
  },
  options: {},
  examples: ["synesis help-field", "synesis help-field CHAIN"],
  run({ operands: [requestedType], language }) {
    const type = requestedType?.toUpperCase();
    if (type === undefined) {
      printLine(formatFieldTypeList(language));
    } else if (isOneOf(FIELD_TYPES, type)) {
      printLine(formatFieldTypePage(type, language, createColorizer(Deno.stdout)));
    } else {
      const suggestion = findClosestName(type, FIELD_TYPES);
      const message = {
        en: `${quoteText(requestedType)} is not a field type`,
        pt: `${quoteText(requestedType)} não é um tipo de campo`,
      };
      const hint = suggestion
        ? `; ${formatSuggestion(suggestion)[language]}`
        : `.\n\n${formatFieldTypeList(language)}`;
      printErrorLine(replaceControlCharacters(message[language] + hint));
      // Scripts written for the Python toolchain expect 1 here, not the 2 of other usage errors.
      return EXIT_STATUS.failure;
    }
    return EXIT_STATUS.success;
  },
});
