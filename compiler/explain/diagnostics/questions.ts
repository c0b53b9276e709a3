import type { Chapter } from "../entry.ts";
import { createProjectExample, type Example } from "../example.ts";
import { formatBlock } from "../notation.ts";

const createQuestionsExample = (...body: string[]): Example =>
  createProjectExample(formatBlock("QUESTIONS", "", ...body));

export const QUESTIONS: Chapter = {
  title: { en: "Research questions", pt: "Perguntas de pesquisa" },
  entries: {
    E091: {
      title: { en: "A question without an id", pt: "Pergunta sem identificador" },
      explanation: {
        en:
          "Each line starts with a short id and a colon, so that memos and reports can refer to the question. The id starts with a letter or `_`.",
        pt:
          "Cada linha começa com um identificador curto e dois-pontos, para que memos e relatórios possam citar a pergunta. O identificador começa com letra ou `_`.",
      },
      example: createQuestionsExample("-Why do people share?", "+Q1: Why do people share?"),
    },
    E092: {
      title: { en: "An id without a question", pt: "Identificador sem pergunta" },
      explanation: {
        en: "The question is written after the colon, on the same line.",
        pt: "A pergunta é escrita depois dos dois-pontos, na mesma linha.",
      },
      example: createQuestionsExample("-Q1:", "+Q1: Why do people share?"),
    },
    E093: {
      title: { en: "Two questions with one id", pt: "Duas perguntas com o mesmo identificador" },
      explanation: {
        en: "A reference to the id could mean either. Ids that differ only in case count as the same.",
        pt:
          "Uma referência ao identificador poderia ser a qualquer das duas. Os que diferem só em maiúsculas contam como iguais.",
      },
      example: createQuestionsExample(
        "Q1: Why do people share?",
        "-Q1: When do they stop?",
        "+Q2: When do they stop?",
      ),
    },
  },
};
