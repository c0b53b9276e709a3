import type { Chapter } from "../entry.ts";
import { BASE, createProjectExample, type Example, formatExportBlock } from "../example.ts";
import { formatClauses, formatField, formatRelations } from "../notation.ts";

const NAMESPACE = 'NAMESPACE "https://example.org/study/"';
const LANGUAGE = "LANGUAGE en";

const createSkosExample = (...body: string[]): Example =>
  createProjectExample(formatExportBlock("SKOS", 'OUTPUT "out/study.ttl"', ...body));

const createCompleteSkosExample = (...body: string[]): Example =>
  createSkosExample(NAMESPACE, LANGUAGE, ...body);

export const SKOS: Chapter = {
  title: { en: "SKOS export blocks", pt: "Blocos de exportação SKOS" },
  entries: {
    E122: {
      title: { en: "A mapped relation that no chain has", pt: "Relação mapeada que nenhuma cadeia tem" },
      explanation: {
        en: "`MAP RELATIONS` takes relations that a `CHAIN` field of items declares, in the same case.",
        pt:
          "`MAP RELATIONS` aceita relações declaradas por um campo `CHAIN` de itens, com as mesmas maiúsculas.",
      },
      example: {
        ...createCompleteSkosExample("-MAP RELATIONS BOOSTS TO RELATED", "+MAP RELATIONS RAISES TO RELATED"),
        chain: BASE.chain,
      },
    },
    E123: {
      title: {
        en: "A mapped relation that several chains have",
        pt: "Relação mapeada que várias cadeias têm",
      },
      explanation: {
        en: "The relation may mean something else in each field. `FROM` says which one to use.",
        pt: "A relação pode ter um sentido diferente em cada campo. `FROM` diz qual deles usar.",
      },
      example: {
        ...createCompleteSkosExample(
          "-MAP RELATIONS RAISES TO RELATED",
          "+MAP RELATIONS RAISES FROM chain TO RELATED",
        ),
        itemClauses: formatClauses(
          "ITEM",
          "REQUIRED quote",
          "OPTIONAL code, chain, memo, tone, effort, hunch",
        ),
        chain: BASE.chain,
        newFields: formatField(
          "hunch TYPE CHAIN",
          "ARITY >= 2",
          formatRelations("RAISES: may make stronger"),
        ),
      },
    },
    E124: {
      title: {
        en: "A relation mapped to an unknown target",
        pt: "Relação mapeada para um destino desconhecido",
      },
      explanation: {
        en: "A relation becomes `RELATED`, `HIERARCHY KIND`, `HIERARCHY PART` or `HIERARCHY INSTANCE`.",
        pt: "Uma relação vira `RELATED`, `HIERARCHY KIND`, `HIERARCHY PART` ou `HIERARCHY INSTANCE`.",
      },
      example: createCompleteSkosExample(
        "-MAP RELATIONS RAISES TO CAUSE",
        "+MAP RELATIONS RAISES TO RELATED",
      ),
    },
    E125: {
      title: { en: "A relation mapped twice", pt: "Relação mapeada duas vezes" },
      explanation: {
        en: "Within one export a relation has one meaning.",
        pt: "Em uma exportação, cada relação tem um só significado.",
      },
      example: createCompleteSkosExample(
        "MAP RELATIONS RAISES TO RELATED",
        "-MAP RELATIONS RAISES TO HIERARCHY KIND",
      ),
    },
    E126: {
      title: { en: "`MIN_SOURCES` is not a count", pt: "`MIN_SOURCES` não é uma contagem" },
      explanation: {
        en: "It counts sources, so it is a whole number of at least 1.",
        pt: "Ele conta fontes, por isso é um número inteiro a partir de 1.",
      },
      example: createCompleteSkosExample("-MIN_SOURCES 0", "+MIN_SOURCES 1"),
    },
    E127: {
      title: { en: "A `NAMESPACE` that is not an address", pt: "`NAMESPACE` que não é um endereço" },
      explanation: {
        en:
          "Each concept's address starts with the namespace, which therefore has no spaces and ends in `/` or `#`.",
        pt:
          "O endereço de cada conceito começa com o namespace, que por isso não tem espaços e termina em `/` ou `#`.",
      },
      example: createSkosExample('-NAMESPACE "example.org/study"', "+" + NAMESPACE, LANGUAGE),
    },
    E128: {
      title: {
        en: "A `LANGUAGE` that is not a language tag",
        pt: "`LANGUAGE` que não é uma sigla de idioma",
      },
      explanation: {
        en: "Other programs choose labels by a tag such as `en` or `pt-BR`.",
        pt: "Outros programas escolhem os rótulos por uma sigla como `en` ou `pt-BR`.",
      },
      example: createSkosExample(NAMESPACE, "-LANGUAGE English", "+" + LANGUAGE),
    },
    E150: {
      title: { en: "An unknown `ALIAS_LABEL`", pt: "`ALIAS_LABEL` desconhecido" },
      explanation: {
        en:
          "An alias is published as a synonym (`ALTERNATIVE`) or as a spelling that only searches find (`HIDDEN`).",
        pt:
          "Um apelido é publicado como sinônimo (`ALTERNATIVE`) ou como grafia que só as buscas encontram (`HIDDEN`).",
      },
      example: createCompleteSkosExample("-ALIAS_LABEL PREFERRED", "+ALIAS_LABEL HIDDEN"),
    },
  },
};
