import { escapeMarkdown } from "../../base/markdown_escape.ts";
import type { Choice, FieldSpec } from "../../model/field_spec.ts";
import type { Project } from "../../model/project.ts";
import type { Template } from "../../model/template.ts";
import { SCOPES } from "../../syntax/keywords.ts";
import { formatHeading, formatLabeledEntry, formatList, formatSection, type Page } from "./page.ts";

/** The template's fields, by scope. */
export function buildCodebookPage({ template }: Project): Page {
  const body = SCOPES.map((scope) =>
    formatSection(
      `${scope} fields`,
      template.getFields(scope).map((spec) => describeField(spec, template)).join("\n\n"),
    )
  );
  return {
    path: "/codebook.md",
    title: template.name || "Codebook",
    type: "Codebook",
    frontMatter: {},
    body,
  };
}

function describeField(spec: FieldSpec, { requirements }: Template): string {
  const { required, bundles } = requirements[spec.scope];
  const bundle = bundles.find(({ members }) => members.includes(spec.name));
  const properties = {
    Type: spec.type,
    Required: required.includes(spec.name) || bundle?.required ? "yes" : "no",
    Bundle: bundle?.members.join(", "),
    Role: spec.role,
    Description: spec.description,
    Range: spec.scale?.text,
    Arity: spec.arity && `${spec.arity.operator} ${spec.arity.count}`,
    Values: describeChoices(spec.values),
    Relations: describeChoices([...spec.relations.values()]),
    Guidelines: spec.guidelines,
  };
  const entries = Object.entries(properties).flatMap(([name, text]) =>
    text ? formatLabeledEntry(name, escapeMarkdown(text)) : []
  );
  return `${formatHeading(3, spec.name)}\n\n${formatList(entries)}`;
}

function describeChoices(choices: readonly Choice[]): string {
  return choices.map(({ index, name, description }) =>
    `\n${index === undefined ? "" : `[${index}] `}${name.text}${description && `: ${description}`}`
  ).join("");
}
