import type { LocalizedText } from "../../base/i18n.ts";
import { FIELD_TYPES, INCLUDE_KINDS, PROPERTIES, SCOPES } from "../../syntax/keywords.ts";
import type { Expectation } from "../../syntax/parse_error.ts";

const PROJECT_KEYWORDS = ["TEMPLATE", "INCLUDE", "METADATA", "DESCRIPTION", "QUESTIONS", "EXPORT", "PHASE"];
const CLAUSE_KEYWORDS = ["REQUIRED", "OPTIONAL", "FORBIDDEN", "BUNDLE"];

/** The description of each parser expectation, and the candidate `keywords` for a typo suggestion. */
export const EXPECTATION_DESCRIPTIONS: Record<Expectation, LocalizedText & { keywords?: readonly string[] }> =
  {
    "name": {
      en: "a name that starts with a letter and has no spaces",
      pt: "um nome que comece com letra e não tenha espaços",
    },
    "number": { en: "a number", pt: "um número" },
    "path": { en: "a path in double quotes", pt: "um caminho entre aspas duplas" },
    "text": { en: "some text, on the same line", pt: "um texto, na mesma linha" },
    "colon": {
      en: "a colon and a description, after a name without spaces",
      pt: "dois-pontos e uma descrição, depois de um nome sem espaços",
    },
    "line-end": { en: "nothing more on this line", pt: "mais nada nesta linha" },
    "type-keyword": { en: "`TYPE` and the field's type", pt: "`TYPE` e o tipo do campo", keywords: ["TYPE"] },
    "type": {
      en: `one of ${FIELD_TYPES.join(", ")}`,
      pt: `um dos tipos ${FIELD_TYPES.join(", ")}`,
      keywords: FIELD_TYPES,
    },
    "scope": { en: "SOURCE, ITEM or ONTOLOGY", pt: "SOURCE, ITEM ou ONTOLOGY", keywords: SCOPES },
    "origin": {
      en: "BIBLIOGRAPHY, or DATASET and a path",
      pt: "BIBLIOGRAPHY, ou DATASET e um caminho",
      keywords: ["BIBLIOGRAPHY"],
    },
    "role": { en: "a role, such as `HIERARCHY KIND`", pt: "um papel, como `HIERARCHY KIND`" },
    "include-kind": {
      en: `one of ${INCLUDE_KINDS.join(", ")}`,
      pt: `um destes: ${INCLUDE_KINDS.join(", ")}`,
      keywords: INCLUDE_KINDS,
    },
    "phase-scope": {
      en: "ANNOTATIONS or ONTOLOGY",
      pt: "ANNOTATIONS ou ONTOLOGY",
      keywords: ["ANNOTATIONS", "ONTOLOGY"],
    },
    "format": { en: "a range, such as `[1..5]`", pt: "um intervalo, como `[1..5]`" },
    "map-target": { en: "`TO` and a target", pt: "`TO` e um destino" },
    "template-block": {
      en: "`FIELD`, `SOURCE FIELDS`, `ITEM FIELDS`, `ONTOLOGY FIELDS`, or a comment after `#`",
      pt: "`FIELD`, `SOURCE FIELDS`, `ITEM FIELDS`, `ONTOLOGY FIELDS` ou um comentário depois de `#`",
    },
    "clause": {
      en:
        "REQUIRED, OPTIONAL or FORBIDDEN and names separated by commas (only one before `ON`), or the block's own END",
      pt:
        "REQUIRED, OPTIONAL ou FORBIDDEN e nomes separados por vírgulas (só um antes de `ON`), ou o END do bloco",
      keywords: CLAUSE_KEYWORDS,
    },
    "property": {
      en: "a property, such as SCOPE, DESCRIPTION or VALUES, or `END FIELD`",
      pt: "uma propriedade, como SCOPE, DESCRIPTION ou VALUES, ou `END FIELD`",
      keywords: PROPERTIES,
    },
    "entry": {
      en: "`Name: description`, with a name that starts with a letter",
      pt: "`Nome: descrição`, com um nome que comece com letra",
    },
    "project-block": {
      en: "only comments outside the PROJECT block",
      pt: "apenas comentários fora do bloco PROJECT",
    },
    "project-line": {
      en: `one of ${PROJECT_KEYWORDS.join(", ")}, or \`END PROJECT\``,
      pt: `um destes: ${PROJECT_KEYWORDS.join(", ")} ou \`END PROJECT\``,
      keywords: PROJECT_KEYWORDS,
    },
    "block-property": {
      en: "a property and its value, or the block's own END",
      pt: "uma propriedade e seu valor, ou o END do bloco",
    },
  };
