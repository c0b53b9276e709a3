/** The fields that an import may add to a template. A name is unique across scopes, hence the prefixes. */

import { RANGE_DESCRIPTION } from "../codegen/scaffold.ts";
import type { FieldSpec } from "../model/field_spec.ts";
import type { FieldType, Scope } from "../syntax/keywords.ts";

function createDefaultField(scope: Scope, type: FieldType, en: string, pt: string) {
  return { scope, type, description: { en, pt } };
}

export const DEFAULT_FIELDS = {
  source_name: createDefaultField(
    "SOURCE",
    "TEXT",
    "The name in the other tool",
    "O nome na outra ferramenta",
  ),
  source_case: createDefaultField(
    "SOURCE",
    "TEXT",
    "A case that the source belongs to",
    "Um caso a que a fonte pertence",
  ),
  source_set: createDefaultField(
    "SOURCE",
    "TEXT",
    "A set that the source belongs to",
    "Um conjunto a que a fonte pertence",
  ),
  source_code: createDefaultField(
    "SOURCE",
    "CODE",
    "Codes applied to the whole source",
    "Códigos aplicados à fonte inteira",
  ),
  source_memo: createDefaultField("SOURCE", "MEMO", "A note on the source", "Uma nota sobre a fonte"),
  source_guid: createDefaultField(
    "SOURCE",
    "TEXT",
    "The identifier in the imported file",
    "O identificador no arquivo importado",
  ),

  excerpt: createDefaultField("ITEM", "QUOTATION", "The selected text", "O texto selecionado"),
  title: createDefaultField("ITEM", "TEXT", "The name of the selection", "O nome da seleção"),
  code: createDefaultField(
    "ITEM",
    "CODE",
    "The codes applied to the excerpt",
    "Os códigos aplicados ao trecho",
  ),
  memo: createDefaultField("ITEM", "MEMO", "A note on the excerpt", "Uma nota sobre o trecho"),
  case: createDefaultField(
    "ITEM",
    "TEXT",
    "A case that the excerpt belongs to",
    "Um caso a que o trecho pertence",
  ),
  coder: createDefaultField("ITEM", "TEXT", "Who coded the excerpt", "Quem codificou o trecho"),
  range: createDefaultField(
    "ITEM",
    "TEXT",
    RANGE_DESCRIPTION.en,
    RANGE_DESCRIPTION.pt,
  ),
  page: createDefaultField(
    "ITEM",
    "TEXT",
    "The page of the PDF, counted from 0",
    "A página do PDF, contada a partir de 0",
  ),
  region: createDefaultField(
    "ITEM",
    "TEXT",
    "Two opposite corners of the selected rectangle, each as x,y",
    "Dois cantos opostos do retângulo selecionado, cada um como x,y",
  ),
  time: createDefaultField(
    "ITEM",
    "TEXT",
    "When the selection starts and ends in its recording",
    "Quando a seleção começa e termina na gravação",
  ),

  label: createDefaultField("ONTOLOGY", "TEXT", "The name in the other tool", "O nome na outra ferramenta"),
  description: createDefaultField("ONTOLOGY", "TEXT", "What the code means", "O que o código significa"),
  parent: createDefaultField(
    "ONTOLOGY",
    "CHAIN",
    "The code, then the one above it",
    "O código, depois o que fica acima dele",
  ),
  group: createDefaultField(
    "ONTOLOGY",
    "TOPIC",
    "A set that the code belongs to",
    "Um conjunto a que o código pertence",
  ),
  code_memo: createDefaultField("ONTOLOGY", "MEMO", "A note on the code", "Uma nota sobre o código"),
  folder: createDefaultField(
    "ONTOLOGY",
    "TEXT",
    "Marks a heading that only groups codes",
    "Marca um título que só agrupa códigos",
  ),
  color: createDefaultField("ONTOLOGY", "TEXT", "The colour in the other tool", "A cor na outra ferramenta"),
  guid: createDefaultField(
    "ONTOLOGY",
    "TEXT",
    "The identifier in the imported file",
    "O identificador no arquivo importado",
  ),
};

export type FieldPurpose = keyof typeof DEFAULT_FIELDS;

/** Defined only if the archive has media selections. Otherwise variables may use these names. */
export const MEDIA_FIELDS = ["page", "region", "time"] as const;

/** Whether an import defined `spec` for `purpose`. The name has a numeric suffix after a name collision. */
export function isDefaultField(spec: FieldSpec, purpose: FieldPurpose): boolean {
  return spec.name.replace(/_\d+$/, "") === purpose &&
    Object.values(DEFAULT_FIELDS[purpose].description).includes(spec.description ?? "");
}
