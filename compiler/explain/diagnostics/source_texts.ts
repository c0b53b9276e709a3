import type { Chapter } from "../entry.ts";
import { createProjectExample } from "../example.ts";
import { formatBlock, markInvalid } from "../notation.ts";

const TRANSCRIPT = "Ana: They watered my beds for six weeks. Nobody asked me.";
const FIRST_ITEM = formatBlock("ITEM", "@ana", "quote: Nobody asked me.", "code: Trust, Care");

export const SOURCE_TEXTS: Chapter = {
  title: { en: "Source texts and quotations", pt: "Textos das fontes e citações" },
  entries: {
    X060: {
      title: { en: "A quotation that the text does not hold", pt: "Citação que o texto não contém" },
      explanation: {
        en:
          "A quotation is evidence only if its source says it. Case, spacing, hyphenation and punctuation may differ, but not a word or a number. Write `[...]` for an omission, and put your own words in `[brackets]`.",
        pt:
          "Uma citação só é evidência se a fonte a diz. Maiúsculas, espaços, hifenização e pontuação podem diferir, mas não uma palavra ou um número. Escreva `[...]` para uma omissão e ponha suas próprias palavras entre `[colchetes]`.",
      },
      example: {
        firstItem: formatBlock(
          "ITEM",
          "@ana",
          "-quote: They watered my beds for ten weeks.",
          "+quote: They watered my beds for six weeks.",
          "code: Trust, Care",
        ),
        files: { "transcripts/ana.txt": TRANSCRIPT },
      },
    },
    X061: {
      title: { en: "A transcript that verifies nothing", pt: "Transcrição que não verifica nada" },
      explanation: {
        en:
          "A transcript belongs to the source whose key is its file name. It is plain text in UTF-8, of at most 32 MiB, inside the project's folder. Otherwise no quotation is checked against it.",
        pt:
          "Uma transcrição pertence à fonte cuja chave é o nome do arquivo. É texto simples em UTF-8, de até 32 MiB, dentro da pasta do projeto. Caso contrário, nenhuma citação é conferida nela.",
      },
      example: {
        firstItem: FIRST_ITEM,
        files: { "transcripts/anna.txt": markInvalid(TRANSCRIPT), "transcripts/ana.txt": `+${TRANSCRIPT}` },
      },
    },
    X062: {
      title: { en: "`source_text` names no field", pt: "`source_text` não indica um campo" },
      explanation: {
        en:
          "`source_text` names the fields that hold the text of a source without a transcript. A name that no source has verifies nothing.",
        pt:
          "`source_text` indica os campos com o texto de uma fonte sem transcrição. Um nome que nenhuma fonte tem não verifica nada.",
      },
      example: {
        ...createProjectExample(
          formatBlock("METADATA", "", "-source_text: abstarct", "+source_text: abstract"),
        ),
        firstItem: FIRST_ITEM,
        entries: "@misc{ana, abstract = {Nobody asked me.}}",
      },
    },
  },
};
