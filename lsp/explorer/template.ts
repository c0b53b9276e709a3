import { memoize } from "../../compiler/base/mod.ts";
import type { FieldSpec, Requirements, Template } from "../../compiler/model/mod.ts";

/** Builds the Template tree. Unlike in the other trees, lines and columns are 0-based. */
export const buildTemplateOutline = memoize((template: Template) => ({
  name: template.name,
  fields: Array.from(template.fields.values(), (spec) => {
    const { line, character } = template.file.getPosition(spec.node.start);
    return { ...serializeField(spec), line, column: character };
  }),
  requirements: Object.fromEntries(
    Object.entries(template.requirements).map((
      [scope, requirements],
    ) => [scope, serializeRequirements(requirements)]),
  ),
}));

function serializeField({ name, type, scope, description, relations, arity, values }: FieldSpec) {
  return {
    name,
    type,
    scope,
    description: description ?? null,
    relations: relations.size > 0 ? [...relations.keys()] : null,
    arity: arity ? { operator: arity.operator, value: arity.count } : null,
    values: values.length > 0
      ? values.map(({ index = -1, name, description }) => ({ index, label: name.text, description }))
      : null,
  };
}

function serializeRequirements({ required, optional, forbidden, bundles }: Requirements) {
  const getBundleMembers = (required: boolean) =>
    bundles.filter((bundle) => bundle.required === required).map(({ members }) => members);
  return {
    required,
    optional,
    forbidden,
    bundles: getBundleMembers(true),
    optional_bundles: getBundleMembers(false),
  };
}
