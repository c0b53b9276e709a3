import type * as lsp from "vscode-languageserver";
import type { LocalizedText } from "../../compiler/base/mod.ts";
import { getRequiredFieldNames } from "../../compiler/codegen/mod.ts";
import { TYPE_ENTRIES } from "../../compiler/explain/mod.ts";
import type { Project } from "../../compiler/model/mod.ts";
import { FIELD_TYPES, isOneOf, SCOPES } from "../../compiler/syntax/mod.ts";
import type { Client } from "../protocol/client.ts";
import { MarkupBuilder } from "./markup_builder.ts";

const createText = (en: string, pt: string): LocalizedText => ({ en, pt });

/** Keyed by uppercase keyword. Field types are documented in `TYPE_ENTRIES`. */
const KEYWORD_DOCS: Readonly<Record<string, LocalizedText>> = {
  SOURCE: createText(
    "Where evidence comes from: an interview, an article, a visit.",
    "De onde vem a evidência: uma entrevista, um artigo, uma visita.",
  ),
  ITEM: createText(
    "One observation: an excerpt of a source, with its codes and memos.",
    "Uma observação: um trecho de uma fonte, com seus códigos e memos.",
  ),
  ONTOLOGY: createText(
    "The codebook: one block defines one concept.",
    "O livro de códigos: cada bloco define um conceito.",
  ),
  PROJECT: createText(
    "Ties a template, annotations, concepts and a bibliography into one study.",
    "Reúne template, anotações, conceitos e bibliografia em um estudo.",
  ),
  TEMPLATE: createText(
    "Says which fields exist, their types, and where they are required.",
    "Diz quais campos existem, seus tipos e onde são obrigatórios.",
  ),
  INCLUDE: createText(
    "Brings in a file, a folder, or the files that match a pattern.",
    "Traz um arquivo, uma pasta ou os arquivos que casam com um padrão.",
  ),
  SHARED: createText(
    "Lets an ontology lie outside the project's folder.",
    "Permite que uma ontologia fique fora da pasta do projeto.",
  ),
  ANNOTATIONS: createText("Files of SOURCE and ITEM blocks.", "Arquivos de blocos SOURCE e ITEM."),
  BIBLIOGRAPHY: createText(
    "BibTeX entries, one for each source key.",
    "Entradas BibTeX, uma para cada chave de fonte.",
  ),
  DATASET: createText(
    "TOML files, one record for each source.",
    "Arquivos TOML, um registro para cada fonte.",
  ),
  METADATA: createText("Lines of `key: value` about the project.", "Linhas `chave: valor` sobre o projeto."),
  DESCRIPTION: createText("What the project or the field is about.", "Do que trata o projeto ou o campo."),
  QUESTIONS: createText(
    "The research questions, one `id: text` a line.",
    "As perguntas de pesquisa, uma `id: texto` por linha.",
  ),
  EXPORT: createText(
    "An output that `synesis export` writes. Checking never runs it.",
    "Uma saída que `synesis export` grava. A verificação nunca a executa.",
  ),
  MAP: createText(
    "Says which fields or relations go where in this export.",
    "Diz para onde vão campos ou relações nesta exportação.",
  ),
  PHASE: createText(
    "A step in the plan of a coding tool. It is checked, never run.",
    "Uma etapa do plano de uma ferramenta de codificação. É verificada, nunca executada.",
  ),
  FIELD: createText(
    "Defines a field: its name, its type and its properties.",
    "Define um campo: nome, tipo e propriedades.",
  ),
  FIELDS: createText("Lists the fields that belong here.", "Lista os campos que cabem aqui."),
  TYPE: createText("Decides how the field's value is read.", "Decide como o valor do campo é lido."),
  SCOPE: createText(
    "The kind of block that the field is written in. The default is ITEM.",
    "O tipo de bloco em que o campo é escrito. O padrão é ITEM.",
  ),
  REQUIRED: createText("Each block writes these at least once.", "Cada bloco os escreve ao menos uma vez."),
  OPTIONAL: createText("A block may write these.", "Um bloco pode escrevê-los."),
  FORBIDDEN: createText("No block writes these.", "Nenhum bloco os escreve."),
  BUNDLE: createText(
    "These fields are written together, and equally often.",
    "Estes campos são escritos juntos, o mesmo número de vezes.",
  ),
  ON: createText(
    "The value comes from the bibliography or the dataset.",
    "O valor vem da bibliografia ou do conjunto de dados.",
  ),
  GUIDELINES: createText(
    "Instructions for whoever codes this field.",
    "Instruções para quem codifica este campo.",
  ),
  CONTEXT: createText(
    "Parts of the dataset for other tools to show beside this field.",
    "Partes dos dados que outras ferramentas mostram junto a este campo.",
  ),
  FORMAT: createText("The bounds of a SCALE, as in [1..5].", "Os limites de uma SCALE, como em [1..5]."),
  ARITY: createText(
    "How many concepts a chain has, as in >= 2.",
    "Quantos conceitos uma cadeia tem, como em >= 2.",
  ),
  RELATIONS: createText(
    "The relations that may stand between the concepts of a chain.",
    "As relações que podem ficar entre os conceitos de uma cadeia.",
  ),
  VALUES: createText("The values that the field may take.", "Os valores que o campo pode ter."),
  IDENTIFIES: createText(
    "Makes this field the key by which other projects refer to a source.",
    "Faz deste campo a chave pela qual outros projetos se referem a uma fonte.",
  ),
  REFERS: createText(
    "This field holds a key that another source identifies.",
    "Este campo contém uma chave que outra fonte identifica.",
  ),
  ROLE: createText(
    "What a concept's field is for: a label, a note, a parent or an alias.",
    "Para que serve um campo de conceito: rótulo, nota, pai ou apelido.",
  ),
};

export function describeKeyword(
  { template }: Project,
  rawText: string,
  client: Client,
  formats?: lsp.MarkupKind[],
): lsp.MarkupContent | undefined {
  // In a phrase such as `END ITEM` or `REFERS TO`, use the first documented keyword.
  const phrase = rawText.toUpperCase();
  const keyword = [phrase, ...phrase.split(/\s+/)].find((keyword) =>
    Object.hasOwn(KEYWORD_DOCS, keyword) || isOneOf(FIELD_TYPES, keyword)
  );
  if (!keyword) return undefined;
  const builder = new MarkupBuilder(client, formats);
  if (isOneOf(FIELD_TYPES, keyword)) {
    return builder.addTitle(keyword, TYPE_ENTRIES[keyword].summary).addParagraph(
      TYPE_ENTRIES[keyword].purpose,
    )
      .render();
  }
  builder.addTitle(keyword, KEYWORD_DOCS[keyword]);
  if (isOneOf(SCOPES, keyword)) {
    const required = getRequiredFieldNames(template, keyword);
    builder.addLabeledList({ en: "Required", pt: "Obrigatórios" }, required)
      .addLabeledList(
        { en: "Optional", pt: "Opcionais" },
        template.getFields(keyword).map(({ name }) => name).filter((name) => !required.includes(name)),
      );
  }
  return builder.render();
}
