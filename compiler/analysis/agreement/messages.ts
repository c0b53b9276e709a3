/**
 * The notes and errors of an agreement report.
 *
 * @module
 */

import { SynesisError } from "../../base/errors.ts";
import { type LocalizedText, quoteList, quoteText } from "../../base/i18n.ts";
import type { FileLine } from "./disagreements.ts";

const MAX_LISTED_LOCATION_COUNT = 5;

/** Each is followed by a count or by a list of names. */
export const NOTES = {
  unassigned: {
    en: "Items left out because they name no coder, or several",
    pt: "Itens deixados de fora por não indicarem codificador, ou indicarem vários",
  },
  pending: {
    en: "Items left out because they are not coded yet",
    pt: "Itens deixados de fora por ainda não estarem codificados",
  },
  uncoded: {
    en: "Items without a code, which count as a decision that none applies",
    pt: "Itens sem código, que contam como decisão de que nenhum se aplica",
  },
  unsampled: {
    en: "Excerpts left out because they are not in the blind sample",
    pt: "Trechos deixados de fora por não estarem na amostra cega",
  },
  unmatched: {
    en: "Excerpts left out because only one coder has them",
    pt: "Trechos deixados de fora porque só um codificador os tem",
  },
  unsharedSources: {
    en: "Sources left out because fewer than two coders have coded them",
    pt: "Fontes deixadas de fora por terem menos de dois codificadores",
  },
  sourcesWithoutText: {
    en: "Sources left out because they have no text",
    pt: "Fontes deixadas de fora por não terem texto",
  },
  noSourceTexts: {
    en:
      "No source has a text, so overlaps are estimated from the quotations, and kappa and alpha are undefined. Sources",
    pt:
      "Nenhuma fonte tem texto: as sobreposições são estimadas pelas citações, e kappa e alfa ficam indefinidos. Fontes",
  },
  unsharedCodes: {
    en: "Codes that only some of the codebooks define",
    pt: "Códigos que só alguns dos livros de códigos definem",
  },
  codersWithoutCodes: {
    en: "Coders who gave no code to any compared unit",
    pt: "Codificadores que não deram código a nenhuma unidade comparada",
  },
  codersWithoutLinks: {
    en: "Coders who gave no link to any compared unit",
    pt: "Codificadores que não deram ligação a nenhuma unidade comparada",
  },
  notFound: {
    en: "Quotations that are not in the text of their source",
    pt: "Citações que não estão no texto da sua fonte",
  },
  invalidValues: {
    en: "Values that their field does not allow",
    pt: "Valores que o seu campo não permite",
  },
} satisfies Record<string, LocalizedText>;

/** Returns no note if `subject` is 0 or empty. */
export function formatNote({ en, pt }: LocalizedText, subject: number | readonly string[]): LocalizedText[] {
  const count = typeof subject === "number" ? subject : subject.length;
  const detail = typeof subject === "number" ? count : `${count} (${quoteList(subject)})`;
  return count > 0 ? [{ en: `${en}: ${detail}`, pt: `${pt}: ${detail}` }] : [];
}

/** Throws if there are `locations`, unless `force` is set. Then it returns a note. */
export function rejectUnreliableData(
  cause: LocalizedText,
  locations: readonly FileLine[],
  force: boolean | undefined,
): LocalizedText[] {
  const notes = formatNote(cause, locations.length);
  if (notes.length === 0 || force) return notes;
  const list =
    locations.slice(0, MAX_LISTED_LOCATION_COUNT).map(({ file, line }) => `\n  ${file}:${line}`).join("") +
    (locations.length > MAX_LISTED_LOCATION_COUNT ? "\n  …" : "");
  throw new SynesisError("unreliable-data", (formatOption) => ({
    en: `${notes[0].en}. Correct them, or add \`${formatOption("force")}\` to leave them out.${list}`,
    pt: `${notes[0].pt}. Corrija, ou use \`${formatOption("force")}\` para deixar de fora.${list}`,
  }));
}

export function createNoOverlapError(isByExcerpt: boolean, notes: readonly LocalizedText[]): SynesisError {
  const [en, pt] = (["en", "pt"] as const).map((language) =>
    notes.map((note) => `\n  ${note[language]}`).join("")
  );
  return new SynesisError("unreliable-data", (formatOption) => {
    const [source, character] = ["source", "character"].map((unit) => `\`${formatOption("unit")} ${unit}\``);
    return isByExcerpt
      ? {
        en:
          `No excerpt was coded by two coders. If each chose their own excerpts, use ${source} or ${character}.${en}`,
        pt:
          `Nenhum trecho foi codificado por dois codificadores. Se cada um escolheu os seus, use ${source} ou ${character}.${pt}`,
      }
      : {
        en: `No source was coded by two coders, so there is nothing to compare.${en}`,
        pt: `Nenhuma fonte foi codificada por dois codificadores, e não há o que comparar.${pt}`,
      };
  });
}

export function createIdleCoderError(coder: string): SynesisError {
  return new SynesisError("unreliable-data", {
    en: `${quoteText(coder)} has coded nothing yet, so there is nothing to compare`,
    pt: `${quoteText(coder)} ainda não codificou nada, e não há o que comparar`,
  });
}

export function createSampleUnitError(): SynesisError {
  return new SynesisError("invalid-argument", (formatOption) => ({
    en: `A blind sample covers only a part of each text. Compare it with \`${formatOption("unit")} excerpt\``,
    pt: `Uma amostra cega cobre só parte de cada texto. Compare-a com \`${formatOption("unit")} excerpt\``,
  }));
}
