import type { Chapter } from "../entry.ts";
import { BASE, createProjectExample, type Example, formatExportBlock } from "../example.ts";
import { formatClauses, joinExampleLines, markValid } from "../notation.ts";

const INSTRUCTION = 'INSTRUCTION "Code this passage."';
const QUOTE_TO_INPUT = "MAP quote TO INPUT";
const CODE_TO_OUTPUT = "MAP code TO OUTPUT";

const createAlpacaExample = (...body: string[]): Example =>
  createProjectExample(formatExportBlock("ALPACA", 'OUTPUT "out/study.jsonl"', ...body));

/** `tone` qualifies the chain that it is bundled with. */
const QUALIFIED_CHAIN = formatClauses(
  "ITEM",
  "REQUIRED quote",
  "OPTIONAL code, memo, effort",
  "OPTIONAL BUNDLE chain, tone",
);

export const ALPACA: Chapter = {
  title: { en: "Alpaca export blocks", pt: "Blocos de exportação Alpaca" },
  entries: {
    E158: {
      title: { en: "Nothing is mapped to `OUTPUT`", pt: "Nada é mapeado para `OUTPUT`" },
      explanation: {
        en: "A training example needs the answer that the model should learn to give.",
        pt: "Um exemplo de treino precisa da resposta que o modelo deve aprender a dar.",
      },
      example: createAlpacaExample(INSTRUCTION, QUOTE_TO_INPUT, "+" + CODE_TO_OUTPUT),
    },
    E159: {
      title: { en: "No instruction, or two", pt: "Nenhuma instrução, ou duas" },
      explanation: {
        en:
          "Each row has one instruction: either the fixed text of `INSTRUCTION`, or fields mapped `TO INSTRUCTION`.",
        pt:
          "Cada linha tem uma instrução: ou o texto fixo de `INSTRUCTION`, ou campos mapeados com `TO INSTRUCTION`.",
      },
      example: createAlpacaExample("+" + INSTRUCTION, QUOTE_TO_INPUT, CODE_TO_OUTPUT),
    },
    E160: {
      title: { en: "A mapped field that the template lacks", pt: "Campo mapeado que não está no template" },
      explanation: {
        en: "There would be nothing to put in that part of the row.",
        pt: "Não haveria o que pôr nessa parte da linha.",
      },
      example: createAlpacaExample(INSTRUCTION, "-MAP qoute TO INPUT", "+" + QUOTE_TO_INPUT, CODE_TO_OUTPUT),
    },
    E161: {
      title: {
        en: "A field mapped twice to one target",
        pt: "Campo mapeado duas vezes para o mesmo destino",
      },
      explanation: {
        en: "Its text would be repeated in every row.",
        pt: "Seu texto se repetiria em todas as linhas.",
      },
      example: createAlpacaExample(
        INSTRUCTION,
        "-MAP quote, quote TO INPUT",
        "+" + QUOTE_TO_INPUT,
        CODE_TO_OUTPUT,
      ),
    },
    E162: {
      title: { en: "The answer is part of the question", pt: "A resposta faz parte da pergunta" },
      explanation: {
        en: "A model that finds the output in its input learns only to copy it.",
        pt: "Um modelo que encontra a saída na própria entrada só aprende a copiá-la.",
      },
      example: createAlpacaExample(
        INSTRUCTION,
        "-MAP quote, code TO INPUT",
        "+" + QUOTE_TO_INPUT,
        CODE_TO_OUTPUT,
      ),
    },
    E163: {
      title: { en: "Mapped fields from two bundles", pt: "Campos mapeados de dois conjuntos" },
      explanation: {
        en:
          "A row is written for each occurrence of one bundle. Nothing says which occurrence of a second bundle goes with it.",
        pt:
          "Uma linha é gravada para cada ocorrência de um conjunto. Nada diz qual ocorrência de um segundo conjunto a acompanha.",
      },
      example: {
        ...createAlpacaExample(
          INSTRUCTION,
          QUOTE_TO_INPUT,
          "-MAP chain, memo, effort TO OUTPUT",
          "+MAP chain, memo TO OUTPUT",
        ),
        itemClauses: formatClauses(
          "ITEM",
          "REQUIRED quote",
          "OPTIONAL code",
          "OPTIONAL BUNDLE chain, memo",
          "OPTIONAL BUNDLE tone, effort",
        ),
      },
    },
    E164: {
      title: {
        en: "A mapped field that rows cannot hold",
        pt: "Campo mapeado que as linhas não podem conter",
      },
      explanation: {
        en:
          "Rows are made from what is written in items and their sources, not from concepts, the bibliography or a dataset.",
        pt:
          "As linhas são feitas do que está escrito nos itens e em suas fontes, não de conceitos, da bibliografia ou de um conjunto de dados.",
      },
      example: {
        ...createAlpacaExample(
          INSTRUCTION,
          "-MAP quote, topic TO INPUT",
          "+" + QUOTE_TO_INPUT,
          CODE_TO_OUTPUT,
        ),
        topic: BASE.topic,
      },
    },
    E165: {
      title: { en: "A field mapped to an unknown target", pt: "Campo mapeado para um destino desconhecido" },
      explanation: {
        en: "A field goes `TO INSTRUCTION`, `TO INPUT` or `TO OUTPUT`, without `FROM`.",
        pt: "Um campo vai para `TO INSTRUCTION`, `TO INPUT` ou `TO OUTPUT`, sem `FROM`.",
      },
      example: createAlpacaExample(
        INSTRUCTION,
        "-MAP quote TO QUESTION",
        "+" + QUOTE_TO_INPUT,
        CODE_TO_OUTPUT,
      ),
    },
    I166: {
      title: {
        en: "A bundle's qualifier is not mapped",
        pt: "O qualificador de um conjunto não foi mapeado",
      },
      explanation: {
        en:
          "The export works, but its rows leave out a field that qualifies the mapped ones, and may claim more than you did.",
        pt:
          "A exportação funciona, mas suas linhas omitem um campo que qualifica os mapeados e podem afirmar mais do que você afirmou.",
      },
      example: {
        ...createAlpacaExample(
          INSTRUCTION,
          QUOTE_TO_INPUT,
          "-MAP chain TO OUTPUT",
          "+MAP chain, tone TO OUTPUT",
        ),
        itemClauses: QUALIFIED_CHAIN,
      },
    },
    I167: {
      title: {
        en: "Chains are exported without their qualifier",
        pt: "Cadeias exportadas sem o qualificador",
      },
      explanation: {
        en: "Without `MAP` lines, the rows leave out the field that is bundled with the chain to qualify it.",
        pt: "Sem linhas `MAP`, a exportação omite o campo que acompanha a cadeia para qualificá-la.",
      },
      example: {
        ...createAlpacaExample(
          markValid(joinExampleLines(INSTRUCTION, QUOTE_TO_INPUT, "MAP chain, tone TO OUTPUT")),
        ),
        itemClauses: QUALIFIED_CHAIN,
      },
    },
  },
};
