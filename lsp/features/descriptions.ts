/**
 * Symbol documentation for hovers and completion items.
 *
 * @module
 */

import type * as lsp from "vscode-languageserver";
import { formatCount, type LocalizedText, truncateText } from "../../compiler/base/mod.ts";
import {
  type Block,
  type Choice,
  type Edge,
  type FieldSpec,
  findNameOccurrences,
  formatFullCitation,
  getConceptDefinition,
  getExcerptText,
  getTopicValues,
  type NameId,
  type Project,
} from "../../compiler/model/mod.ts";
import { toExactKey } from "../../compiler/syntax/mod.ts";
import type { Client } from "../protocol/client.ts";
import { MarkupBuilder } from "./markup_builder.ts";
import { findChoiceByKey } from "./symbol_at_cursor.ts";

const MAX_SAMPLE_COUNT = 3;
const MAX_SAMPLE_LENGTH = 200;

/** `formats` are the markup kinds that the client supports for this request, by default those for hovers. */
export function describeName(
  project: Project,
  id: NameId & { readonly text?: string },
  client: Client,
  formats?: lsp.MarkupKind[],
): lsp.MarkupContent | undefined {
  return describeSymbol(new MarkupBuilder(client, formats), project, id, id.text ?? id.key)?.render();
}

function describeSymbol(
  builder: MarkupBuilder,
  project: Project,
  { kind, key, field }: NameId,
  rawName: string,
): MarkupBuilder | undefined {
  const spec = project.template.fields.get(field ?? key);
  switch (kind) {
    case "code":
      return describeCode(builder, project, key, rawName);
    case "source":
      return describeSource(builder, project, key, rawName);
    case "topic":
      return describeTopic(builder, project, key);
    case "field":
      return spec && describeField(builder, project, spec);
    case "relation":
    case "label": {
      const choice = spec && findChoiceByKey(spec, key);
      return choice && describeChoice(builder, spec!, choice);
    }
  }
}

function formatUsage(items: readonly Block[]): LocalizedText {
  const [excerptCount, sourceCount] = [
    formatCount(items.length, "excerpt"),
    formatCount(new Set(items.map(({ key }) => key)).size, "source"),
  ];
  return { en: `${excerptCount.en} in ${sourceCount.en}`, pt: `${excerptCount.pt} em ${sourceCount.pt}` };
}

function describeCode(builder: MarkupBuilder, project: Project, key: string, rawName: string): MarkupBuilder {
  const { concepts, graph } = project.codebook;
  const target = graph.resolveAlias(key);
  const concept = concepts.get(target);
  const name = concepts.get(key)?.name ?? rawName;
  const status = !concept
    ? { en: "not in the ontology", pt: "fora da ontologia" }
    : target === key
    ? { en: "concept", pt: "conceito" }
    : { en: `an alias of ${concept.name}`, pt: `apelido de ${concept.name}` };
  builder.addTitle(name, status);

  const createEdgeFormatter = (endpoint: "parent" | "child") => (edge: Edge) =>
    graph.getDisplayName(edge[endpoint]) +
    (edge.hierarchyType ? ` (${edge.hierarchyType.toLowerCase()})` : "");
  const items = project.findItemsUsing(graph.expandAliases([target]));
  builder.addParagraph(concept && getConceptDefinition(concept))
    .addLabeledList(
      { en: "Topics", pt: "Tópicos" },
      concept ? getTopicValues(concept).map(({ content }) => content.text) : [],
    )
    .addLabeledList(
      { en: "Aliases", pt: "Apelidos" },
      graph.getAliases(target).map((alias) => graph.getDisplayName(alias)),
    )
    .addLabeledList(
      { en: "Parents", pt: "Pais" },
      graph.getParentEdges(target).map(createEdgeFormatter("parent")),
    )
    .addLabeledList(
      { en: "Children", pt: "Filhos" },
      graph.getChildEdges(target).map(createEdgeFormatter("child")),
    )
    .addParagraph(formatUsage(items));

  const subtreeItems = graph.getChildEdges(target).length > 0
    ? project.findItemsUsing(graph.expandAliases(graph.collectSubtree(target)))
    : items;
  if (subtreeItems !== items) {
    const { en, pt } = formatUsage(subtreeItems);
    builder.addParagraph({
      en: `With the concepts below it: ${en}`,
      pt: `Com os conceitos abaixo dele: ${pt}`,
    });
  }
  if (subtreeItems.length === 0) {
    builder.addParagraph({
      en: "Ungrounded: no excerpt supports it yet.",
      pt: "Sem base: nenhum trecho o sustenta ainda.",
    });
  }
  for (const item of items.values().filter((item) => getExcerptText(item) !== "").take(MAX_SAMPLE_COUNT)) {
    builder.addQuotation(truncateText(getExcerptText(item), MAX_SAMPLE_LENGTH), `@${item.name}`);
  }
  return builder;
}

function describeSource(
  builder: MarkupBuilder,
  project: Project,
  key: string,
  rawName: string,
): MarkupBuilder {
  const source = project.sources.get(key);
  const entry = project.bibliography?.getEntry(key);
  builder.addTitle(
    `@${source?.name ?? entry?.key.text ?? rawName}`,
    formatCount(project.getSourceItems(key).length, "excerpt"),
  )
    .addParagraph(entry && formatFullCitation(entry));
  for (const { name, content } of source?.values ?? []) {
    builder.addLabeledList(name, [truncateText(content.text, MAX_SAMPLE_LENGTH).replaceAll("\n", " ")]);
  }
  return builder;
}

function describeTopic(builder: MarkupBuilder, project: Project, key: string): MarkupBuilder {
  const members = project.codebook.blocks.filter((concept) =>
    getTopicValues(concept).some(({ content }) => toExactKey(content.text) === key)
  );
  return builder.addTitle(key, { en: "topic", pt: "tópico" })
    .addParagraph(formatCount(findNameOccurrences(project, { kind: "topic", key }).length, "use"))
    .addLabeledList({ en: "Concepts", pt: "Conceitos" }, members.map(({ name }) => name));
}

const formatChoice = ({ index, name }: Choice) => index === undefined ? name.text : `[${index}] ${name.text}`;

function describeField(builder: MarkupBuilder, { template }: Project, spec: FieldSpec): MarkupBuilder {
  const { required, bundles } = template.requirements[spec.scope];
  const fieldBundles = bundles.filter(({ members }) => members.includes(spec.name));
  const isRequired = required.includes(spec.name) || fieldBundles.some((bundle) => bundle.required);
  const typeParts = [
    spec.type,
    spec.scale?.text,
    spec.arity && `(ARITY ${spec.arity.operator} ${spec.arity.count})`,
    spec.role,
  ];
  const type = typeParts.filter(Boolean).join(" ");
  return builder
    .addTitle(spec.name, {
      en: `${type}, ${isRequired ? "required" : "optional"} in ${spec.scope}`,
      pt: `${type}, ${isRequired ? "obrigatório" : "opcional"} em ${spec.scope}`,
    })
    .addParagraph(spec.description)
    .addLabeledList(
      { en: "Goes with", pt: "Acompanha" },
      fieldBundles.flatMap(({ members }) => members.filter((name) => name !== spec.name)),
    )
    .addBulletList(
      [...spec.relations.values(), ...spec.values].map((choice) =>
        `${formatChoice(choice)}: ${choice.description}`
      ),
    )
    .addParagraph(spec.guidelines);
}

function describeChoice(builder: MarkupBuilder, spec: FieldSpec, choice: Choice): MarkupBuilder {
  const kind = spec.type === "CHAIN"
    ? { en: `a relation of ${spec.name}`, pt: `relação de ${spec.name}` }
    : { en: `a value of ${spec.name}`, pt: `valor de ${spec.name}` };
  return builder.addTitle(formatChoice(choice), kind).addParagraph(choice.description);
}
