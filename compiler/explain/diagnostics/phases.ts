import type { Chapter } from "../entry.ts";
import { BASE, COMMAND_LISTING, createProjectExample, type Example } from "../example.ts";
import {
  formatBlock,
  formatClauses,
  formatConcept,
  formatItem,
  joinExampleLines,
  markInvalid,
  markValid,
} from "../notation.ts";

const formatReadingPhase = (...body: string[]): string =>
  formatBlock("PHASE", "ANNOTATIONS reading", ...body);
const formatCodingPhase = (...body: string[]): string => formatBlock("PHASE", "ANNOTATIONS coding", ...body);
const formatDefiningPhase = (...body: string[]): string =>
  formatBlock("PHASE", "ONTOLOGY defining", "FIELDS description", ...body);

/** Returns a project that is annotated up to its first phase, with the `commands` that check it. */
const createPartialExample = (...commands: string[]): Example => ({
  ...createProjectExample(formatReadingPhase("FIELDS quote"), formatCodingPhase("FIELDS code")),
  files: { [COMMAND_LISTING]: joinExampleLines(...commands) },
});

export const PHASES: Chapter = {
  title: { en: "Phases", pt: "Fases" },
  entries: {
    I168: {
      title: { en: "A field of a later phase is pending", pt: "Campo de uma fase posterior pendente" },
      explanation: {
        en:
          "With `--until-phase`, a required field that only later phases produce may be absent. One note for each field counts the blocks that lack it.",
        pt:
          "Com `--until-phase`, um campo obrigatório que só fases posteriores produzem pode faltar. Uma nota para cada campo conta os blocos em que ele falta.",
      },
      example: {
        ...createPartialExample("synesis check --until-phase reading"),
        itemClauses: formatClauses("ITEM", "REQUIRED quote, code", "OPTIONAL chain, memo, tone, effort"),
        firstItem: formatItem("+code: Trust, Care"),
      },
    },
    E169: {
      title: { en: "No phase has that name", pt: "Nenhuma fase tem esse nome" },
      explanation: {
        en:
          "`--until-phase` takes the name of a `PHASE`, in the same case. Otherwise the whole template is required.",
        pt:
          "`--until-phase` aceita o nome de uma `PHASE`, com as mesmas maiúsculas. Caso contrário, o template inteiro é exigido.",
      },
      example: createPartialExample(
        "-synesis check --until-phase Reading",
        "+synesis check --until-phase reading",
      ),
    },
    E170: {
      title: {
        en: "An export of a partly annotated project",
        pt: "Exportação de um projeto anotado em parte",
      },
      explanation: {
        en:
          "Only JSON records the phase, so any other format would pass for a finished study. Nothing is written, even with `--force`.",
        pt:
          "Só o JSON registra a fase, e qualquer outro formato passaria por um estudo concluído. Nada é gravado, nem com `--force`.",
      },
      example: createPartialExample(
        "-synesis compile study.synp --until-phase reading --csv tables",
        "+synesis compile study.synp --until-phase reading --json study.json",
      ),
    },
    E133: {
      title: { en: "A property that the phase lacks", pt: "Propriedade que a fase não tem" },
      explanation: {
        en: "A phase takes `FIELDS`, `INPUT` and `RULES`; an ontology phase also takes `OUTPUT`.",
        pt: "Uma fase aceita `FIELDS`, `INPUT` e `RULES`; uma fase de ontologia aceita também `OUTPUT`.",
      },
      example: createProjectExample(formatReadingPhase("FIELDS quote", '-OUTPUT "notes.syn"')),
    },
    E134: {
      title: { en: "A phase property given twice", pt: "Propriedade de fase repetida" },
      explanation: {
        en: "List all the fields on one line, separated by commas.",
        pt: "Liste todos os campos em uma só linha, separados por vírgulas.",
      },
      example: createProjectExample(
        formatReadingPhase("-FIELDS quote", "-FIELDS code", "+FIELDS quote, code"),
      ),
    },
    E135: {
      title: { en: "A phase without fields", pt: "Fase sem campos" },
      explanation: {
        en:
          "`FIELDS` says what the phase fills in. Without it, or with an empty list, there is nothing to do.",
        pt:
          "`FIELDS` diz o que a fase preenche. Sem essa linha, ou com uma lista vazia, não há nada a fazer.",
      },
      example: createProjectExample(
        formatReadingPhase("FIELDS quote"),
        formatCodingPhase("+FIELDS code", "INPUT quote"),
      ),
    },
    E136: {
      title: {
        en: "A phase names a field that the template lacks",
        pt: "A fase cita um campo que não está no template",
      },
      explanation: {
        en: "The coding tool would not know what the field is for.",
        pt: "A ferramenta de codificação não saberia para que serve o campo.",
      },
      example: createProjectExample(formatReadingPhase("-FIELDS quote, cdoe", "+FIELDS quote, code")),
    },
    E137: {
      title: { en: "A field is produced twice", pt: "Campo produzido duas vezes" },
      explanation: {
        en:
          "The later phase would overwrite the work of the earlier. To read a field, list it under `INPUT`.",
        pt: "A fase posterior apagaria o trabalho da anterior. Para ler um campo, liste-o em `INPUT`.",
      },
      example: createProjectExample(
        formatReadingPhase("FIELDS quote"),
        formatCodingPhase("-FIELDS quote, code", "+FIELDS code", "+INPUT quote"),
      ),
    },
    E138: {
      title: { en: "A field in the wrong kind of phase", pt: "Campo no tipo errado de fase" },
      explanation: {
        en: "An `ANNOTATIONS` phase fills sources and items, and an `ONTOLOGY` phase fills concepts.",
        pt: "Uma fase `ANNOTATIONS` preenche fontes e itens; uma fase `ONTOLOGY` preenche conceitos.",
      },
      example: createProjectExample(
        formatReadingPhase("-FIELDS quote, description", "+FIELDS quote"),
        markValid(formatDefiningPhase()),
      ),
    },
    E139: {
      title: { en: "A field is read before it is produced", pt: "Campo lido antes de ser produzido" },
      explanation: {
        en: "Phases run from top to bottom, so the field would still be empty.",
        pt: "As fases são executadas de cima para baixo, então o campo ainda estaria vazio.",
      },
      example: createProjectExample(
        markValid(formatReadingPhase("FIELDS quote")),
        formatCodingPhase("FIELDS code", "INPUT quote"),
        markInvalid(formatReadingPhase("FIELDS quote")),
      ),
    },
    E140: {
      title: { en: "A bundle is split between phases", pt: "Conjunto dividido entre fases" },
      explanation: {
        en:
          "The fields of a bundle are written together. Between the two phases every bundle would be incomplete.",
        pt:
          "Os campos de um conjunto são escritos juntos. Entre as duas fases, todos os conjuntos ficariam incompletos.",
      },
      example: {
        ...createProjectExample(
          formatReadingPhase("-FIELDS quote, chain", "+FIELDS quote"),
          formatCodingPhase("-FIELDS memo", "+FIELDS chain, memo"),
        ),
        itemClauses: formatClauses(
          "ITEM",
          "REQUIRED quote",
          "OPTIONAL code, tone, effort",
          "OPTIONAL BUNDLE chain, memo",
        ),
      },
    },
    E141: {
      title: { en: "No phase produces a required field", pt: "Nenhuma fase produz um campo obrigatório" },
      explanation: {
        en: "Every block that the plan produces would lack the field until someone adds it.",
        pt: "Todo bloco produzido pelo plano ficaria sem o campo até que alguém o acrescentasse.",
      },
      example: {
        ...createProjectExample(formatReadingPhase("-FIELDS code", "+FIELDS quote, code")),
        itemClauses: BASE.itemClauses,
      },
    },
    E142: {
      title: {
        en: "An ontology phase has no file to write to",
        pt: "Fase de ontologia sem arquivo onde gravar",
      },
      explanation: {
        en:
          "Unless the project includes exactly one ontology file by name and without `SHARED`, the phase must choose one with `OUTPUT`.",
        pt:
          "A menos que o projeto inclua exatamente um arquivo de ontologia pelo nome e sem `SHARED`, a fase precisa escolher um com `OUTPUT`.",
      },
      example: {
        includeOntology: BASE.includeOntology,
        ...createProjectExample('INCLUDE ONTOLOGY "more.syno"', formatDefiningPhase('+OUTPUT "more.syno"')),
        files: { "more.syno": formatConcept("Hope") },
      },
    },
    E143: {
      title: {
        en: "A phase writes to a file that it may not",
        pt: "A fase grava em um arquivo não permitido",
      },
      explanation: {
        en: "`OUTPUT` is an ontology file that the project includes by name and without `SHARED`.",
        pt: "`OUTPUT` é um arquivo de ontologia que o projeto inclui pelo nome e sem `SHARED`.",
      },
      example: {
        includeOntology: BASE.includeOntology,
        ...createProjectExample(formatDefiningPhase('-OUTPUT "other.syno"', '+OUTPUT "concepts.syno"')),
      },
    },
    E144: {
      title: { en: "Two phases with one name", pt: "Duas fases com o mesmo nome" },
      explanation: {
        en:
          "The coding tool picks a phase by its name, ignoring case and the difference between `-` and `_`.",
        pt: "A ferramenta de codificação escolhe a fase pelo nome, sem distinguir maiúsculas nem `-` de `_`.",
      },
      example: createProjectExample(
        formatReadingPhase("FIELDS quote"),
        markInvalid(formatReadingPhase("FIELDS code")),
        markValid(formatCodingPhase("FIELDS code")),
      ),
    },
  },
};
