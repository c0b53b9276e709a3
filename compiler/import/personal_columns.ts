/** Recognizes the columns of a table that identify people, by their headers and by their values. */

import { foldCaseAndAccents } from "../base/strings.ts";
import { getCell, type InputColumn, type InputTable } from "./input_table.ts";

const PERSONAL_TERMS = [
  "(?:first|last|full|given|family|middle|user|sur|fore|nick|vor|nach)?names?|(?:sobre|pre)?nomes?|nombres?|apellidos?|(?:pre)?nom",
  "e ?mails?|mail|correo|courriel|ip|ip ?addr(?:ess)?",
  "(?:tele)?phone|telefone?|mobile|celular|whatsapp|address|adresse|endereco|direccion|cpf|ssn|passport",
  "lat|latitude|lon|lng|longitude|coordinates?|coordenadas?|gps|geolocation|geopoint",
  "date of birth|birth ?date|dob|data de nascimento",
].join("|");
const PERSONAL_TERM = new RegExp(`\\b(?:${PERSONAL_TERMS})\\b`);
/** A longer header is a question, and is personal only if it asks for the respondent's own details. */
const MAX_LABEL_WORD_COUNT = 4;
const PERSONAL_QUESTION = new RegExp(
  `\\b(?:your|seu|sua|teu|tu|su|ihre?|votre) (?:\\w+ )?(?:${PERSONAL_TERMS})\\b`,
);

const PERSONAL_VALUE = new RegExp(
  `^(?:${
    [
      "[^\\s@]+@[^\\s@.]+\\.[^\\s@]+",
      "(?:\\d{1,3}\\.){3}\\d{1,3}",
      "(?=.*::|(?:.*:){7})[\\da-f]{1,4}:[\\da-f:]+",
      "-?\\d{1,2}\\.\\d{3,}[,; ] ?-?\\d{1,3}\\.\\d{3,}(?: [-\\d. ]+)?",
    ].join("|")
  })$`,
  "i",
);
const MAX_PERSONAL_VALUE_LENGTH = 254;

export function isPersonalColumn({ rows }: InputTable, column: InputColumn): boolean {
  return [column.name, column.title, column.importId ?? ""].some(isPersonalHeader) ||
    rows.some((row) => {
      const cell = getCell(row, column);
      return cell.length <= MAX_PERSONAL_VALUE_LENGTH && PERSONAL_VALUE.test(cell);
    });
}

/** Tests the option of `Question [option]` separately, since contact forms have a column for each detail. */
function isPersonalHeader(header: string): boolean {
  return header.split(/[[(]| - /).some((part) => {
    const words = foldCaseAndAccents(part.replace(/(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, " "))
      .match(/[a-z]+/g) ?? [];
    return (words.length <= MAX_LABEL_WORD_COUNT ? PERSONAL_TERM : PERSONAL_QUESTION).test(words.join(" "));
  });
}
