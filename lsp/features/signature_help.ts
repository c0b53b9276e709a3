/**
 * Signature help: the value syntax of a field. In free text it closes after the first character.
 *
 * @module
 */

import type * as lsp from "vscode-languageserver";
import { type LocalizedText, truncateText } from "../../compiler/base/mod.ts";
import type { FieldSpec } from "../../compiler/model/mod.ts";
import { ARROW, getBlockCursorContext, getValueElementContext } from "../../compiler/syntax/mod.ts";
import type { CursorRequestContext } from "../core/session.ts";
import type { Client } from "../protocol/client.ts";
import { getFieldSeparator } from "./completion/values.ts";
import { describeName } from "./descriptions.ts";
import { toDocumentation } from "./markup_builder.ts";

const MAX_LABEL_LENGTH = 100;

const PLACEHOLDERS = {
  from: { en: "<concept>", pt: "<conceito>" },
  relation: { en: "<RELATION>", pt: "<RELAÇÃO>" },
  to: { en: "<next concept>", pt: "<próximo conceito>" },
  QUOTATION: { en: "<the source's own words>", pt: "<as palavras da fonte>" },
  MEMO: { en: "<your note>", pt: "<sua nota>" },
  TEXT: { en: "<text>", pt: "<texto>" },
  CODE: { en: "<code>, …", pt: "<código>, …" },
  DATE: { en: "<YYYY-MM-DD>", pt: "<AAAA-MM-DD>" },
  TOPIC: { en: "<topic>", pt: "<tópico>" },
} satisfies Record<string, LocalizedText>;

export function getSignatureHelp(
  { project, file, offset, client }: CursorRequestContext,
): lsp.SignatureHelp | null {
  const data = project.dataFiles.get(file.path);
  const cursor = data && getBlockCursorContext(data.tree, offset);
  if (cursor?.kind !== "value") return null;
  const spec = project.template.getField(cursor.field.name.text);
  if (!spec) return null;
  const isFreeText = spec.type === "QUOTATION" || spec.type === "MEMO" || spec.type === "TEXT";
  const element = getValueElementContext(file, cursor, offset, getFieldSeparator(spec));
  if (!element || (isFreeText && offset > cursor.block.offset + cursor.field.value.start)) return null;

  const parameters = buildParameters(spec, client);
  // A chain repeats all parameters except the first.
  const repeatLength = parameters.length - 1;
  const activeParameter = repeatLength > 0 && element.index > 0 ? 1 + (element.index - 1) % repeatLength : 0;
  const formats =
    client.capabilities.textDocument?.signatureHelp?.signatureInformation?.documentationFormat ?? [];
  const documentation = describeName(project, { kind: "field", key: spec.name }, client, formats);
  return {
    signatures: [{
      label: `${spec.name}: ${parameters.map(({ label }) => label).join(` ${ARROW} `)}`,
      documentation: toDocumentation(documentation, formats),
      parameters,
    }],
    activeSignature: 0,
    activeParameter,
  };
}

/** No label is a substring of another, so a client can locate each by its text. */
function buildParameters(
  { type, relations, values, scale }: FieldSpec,
  client: Client,
): lsp.ParameterInformation[] {
  const createParameter = (name: keyof typeof PLACEHOLDERS) => ({
    label: client.localize(PLACEHOLDERS[name]),
  });
  switch (type) {
    case "CHAIN": {
      const relation = { ...createParameter("relation"), documentation: [...relations.keys()].join(", ") };
      return [createParameter("from"), ...relations.size > 0 ? [relation] : [], createParameter("to")];
    }
    case "SCALE":
      return [{ label: scale?.text ?? `<${type}>` }];
    case "ORDERED":
    case "ENUMERATED": {
      const choices = values.map(({ name, index }) =>
        type === "ORDERED" ? `${index ?? "?"} (${name.text})` : name.text
      );
      return [{ label: `<${truncateText(choices.join(" | "), MAX_LABEL_LENGTH) || type}>` }];
    }
    default:
      return [createParameter(type)];
  }
}
