/** Counts the data that an import or export omitted or changed, for the report to the user. */

import type { LocalizedText } from "../../base/i18n.ts";
import { OMISSION_MESSAGES } from "../../model/corpus.ts";

const LOSS_MESSAGES = {
  missingText: {
    en: "sources whose text is not in the archive",
    pt: "fontes cujo texto não está no arquivo",
  },
  missingNote: {
    en: "notes whose text is not in the archive",
    pt: "notas cujo texto não está no arquivo",
  },
  unanchoredSelection: {
    en: "items without an excerpt, because their text is missing or too short",
    pt: "itens sem trecho, porque o texto falta ou é curto demais",
  },
  ambiguousPosition: {
    en: "excerpts that may be shifted, because the archive does not show what its positions count. " +
      "If a few differ from the original, import again with --offsets other than those used",
    pt: "trechos que podem estar deslocados, porque o arquivo não mostra o que as suas posições contam. " +
      "Se alguns diferirem do original, importe de novo com --offsets diferente do usado",
  },
  mediaFile: {
    en: "picture, PDF, audio and video files left behind",
    pt: "arquivos de imagem, PDF, áudio e vídeo deixados para trás",
  },
  formatting: { en: "texts whose formatting was left behind", pt: "textos cuja formatação ficou para trás" },
  syncPoint: { en: "time stamps of transcripts left behind", pt: "marcas de tempo deixadas para trás" },
  graph: { en: "graphs left behind", pt: "grafos deixados para trás" },
  link: {
    en: "links left behind that join neither two codes nor a memo and its subject",
    pt: "ligações deixadas para trás, que não unem dois códigos nem um memorando ao seu objeto",
  },
  set: {
    en: "sets left behind that hold no code and no source",
    pt: "conjuntos deixados para trás, sem código nem fonte",
  },
  brokenReference: {
    en: "references to a code, variable or note that the file does not define",
    pt: "referências a um código, variável ou nota que o arquivo não define",
  },
  unlinkedCase: {
    en: "cases linked to no source, kept only in notes/",
    pt: "casos sem ligação com uma fonte, mantidos apenas em notes/",
  },
  invalidValue: {
    en: "values that break the rules of their field, kept as memos",
    pt: "valores que violam as regras do seu campo, mantidos como memorandos",
  },
  invalidField: {
    en: "faulty field definitions in the template, replaced by TEXT fields",
    pt: "definições de campo com erro no template, trocadas por campos TEXT",
  },
  relaxedScope: {
    en: "FIELDS blocks of the template made optional throughout, because the data does not meet them",
    pt: "blocos FIELDS do template tornados opcionais, porque os dados não os cumprem",
  },
  staleChain: {
    en: "chains that name a code no longer applied to their excerpt",
    pt: "cadeias que citam um código não mais aplicado ao seu trecho",
  },
  omittedTranscript: {
    en: "transcripts left out (--with-transcripts includes them)",
    pt: "transcrições deixadas de fora (--with-transcripts as inclui)",
  },
  missingTranscript: {
    en: "sources with no transcript to include (looked for as transcripts/KEY.txt beside the project file)",
    pt:
      "fontes sem transcrição a incluir (procurada como transcripts/CHAVE.txt ao lado do arquivo do projeto)",
  },
  excerptsOnly: {
    en: "sources that hold their excerpts only",
    pt: "fontes que contêm apenas os seus trechos",
  },
  appendedExcerpt: {
    en: "excerpts not found in their source's text, and added after it",
    pt: "trechos não encontrados no texto da fonte, e acrescentados ao final",
  },
  repeatedExcerpt: {
    en: "excerpts that occur more than once in their source's text, placed by the order of the items",
    pt: "trechos que ocorrem mais de uma vez no texto da fonte, situados pela ordem dos itens",
  },
  undefinedCode: {
    en: "codes without an ONTOLOGY block, exported without a description",
    pt: "códigos sem bloco ONTOLOGY, exportados sem descrição",
  },
  extraParent: {
    en: "codes with several parents or in a circle of parents, nested under one at most",
    pt: "códigos com vários pais ou em um ciclo de pais, aninhados sob um no máximo",
  },
  ...OMISSION_MESSAGES,
  comment: { en: "comments left out", pt: "comentários deixados de fora" },
  projectBlock: {
    en: "METADATA, QUESTIONS, PHASE and EXPORT blocks left out",
    pt: "blocos METADATA, QUESTIONS, PHASE e EXPORT deixados de fora",
  },
  bibliography: {
    en: "bibliography entries reduced to a citation and their abstract",
    pt: "entradas da bibliografia reduzidas a uma citação e ao resumo",
  },
  controlCharacter: {
    en: "control characters, which XML forbids, replaced by spaces",
    pt: "caracteres de controle, proibidos em XML, trocados por espaços",
  },
  astralText: {
    en:
      "sources with emoji or rare characters, after which NVivo may shift codings (--offsets utf16 counts as it does)",
    pt:
      "fontes com emojis ou caracteres raros, após os quais o NVivo pode deslocar codificações (--offsets utf16 conta como ele)",
  },
} satisfies Record<string, LocalizedText>;

export type LossKind = keyof typeof LOSS_MESSAGES;

export class LossReport {
  readonly counts = new Map<LossKind, number>();

  readonly #details = new Map<LossKind, string>();

  /** `detail` is printed in parentheses and is not localized. */
  add(kind: LossKind, count = 1, detail?: string): void {
    if (count > 0 && detail) this.#details.set(kind, ` (${detail})`);
    if (count > 0) this.counts.set(kind, (this.counts.get(kind) ?? 0) + count);
  }

  /** Returns one message for each counted kind, in the order of `LOSS_MESSAGES`. */
  formatMessages(): LocalizedText[] {
    return (Object.keys(LOSS_MESSAGES) as LossKind[]).filter((kind) => this.counts.has(kind)).map((kind) => {
      const formatLine = (message: string) =>
        `${message[0].toUpperCase()}${message.slice(1)}${this.#details.get(kind) ?? ""}: ${
          this.counts.get(kind)
        }`;
      return { en: formatLine(LOSS_MESSAGES[kind].en), pt: formatLine(LOSS_MESSAGES[kind].pt) };
    });
  }
}
