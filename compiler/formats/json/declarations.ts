/**
 * The `project` and `template` members: what the `.synp` and the `.synt` declare.
 *
 * @module
 */

import { type FieldSpec, findFieldProperty } from "../../model/field_spec.ts";
import type { Manifest } from "../../model/manifest.ts";
import { getValidQuestions } from "../../model/questions.ts";
import type { Requirements } from "../../model/requirements.ts";
import type { Template } from "../../model/template.ts";
import { SCOPES } from "../../syntax/keywords.ts";
import { getChildToken } from "../../syntax/tree.ts";
import type { Span } from "../../text/span.ts";
import type { PositionResolver, SourcePosition } from "../source_position.ts";
import { createJsonObject, type Json } from "./serialize.ts";

export function buildProjectMember(manifest: Manifest, resolvePosition: PositionResolver): Json {
  const questions = getValidQuestions(manifest).map(({ id, text }) => ({ id, text }));
  return {
    name: manifest.name,
    template_path: manifest.template?.path.text ?? null,
    includes: manifest.includes.map(({ kind, path, shared, node }) => ({
      include_type: kind,
      path: path.text,
      shared: shared !== undefined,
      location: resolvePosition(manifest.file.toLocation(node)),
    })),
    metadata: createJsonObject(manifest.metadata.map(({ key, value }) => [key, value.text])),
    description: manifest.description ?? null,
    questions: questions.length > 0 ? questions : undefined,
    location: resolvePosition(manifest.file.toLocation(manifest.header)),
  };
}

export function buildTemplateMember(template: Template, resolvePosition: PositionResolver): Json {
  const locateSpan = (span: Span) => resolvePosition(template.file.toLocation(span));
  const mapScopes = (selectMember: (requirements: Requirements) => Json) =>
    createJsonObject(SCOPES.map((scope) => [scope, selectMember(template.requirements[scope])]));
  const getBundles = (required: boolean) =>
    mapScopes(({ bundles }) =>
      bundles.filter((bundle) => bundle.required === required).map(({ members }) => members)
    );
  return {
    name: template.name,
    metadata: createJsonObject(template.metadata),
    field_specs: createJsonObject(
      Array.from(template.fields, ([name, spec]) => [name, buildFieldSpecMember(spec, locateSpan)]),
    ),
    required_fields: mapScopes(({ required }) => required),
    optional_fields: mapScopes(({ optional }) => optional),
    forbidden_fields: mapScopes(({ forbidden }) => forbidden),
    bundled_fields: getBundles(true),
    optional_bundles: getBundles(false),
    location: locateSpan(template.header ?? { start: 0, end: 0 }),
  };
}

function buildFieldSpecMember(spec: FieldSpec, locateSpan: (span: Span) => SourcePosition): Json {
  const values = spec.values.map(({ index, name, description, node }) => (
    { index: index ?? -1, label: name.text, description, location: locateSpan(node) }
  ));
  const relations = Array.from(
    spec.relations.values(),
    (choice) => [choice.name.text, choice.description] as const,
  );
  return {
    name: spec.name,
    type: spec.type,
    scope: spec.scope,
    format: spec.scale?.text ?? getChildToken(findFieldProperty(spec.node, "FORMAT"), "text")?.text ?? null,
    description: spec.description ?? null,
    values: values.length > 0 ? values : null,
    relations: relations.length > 0 ? createJsonObject(relations) : null,
    arity: spec.arity ? `${spec.arity.operator} ${spec.arity.count}` : null,
    guidelines: spec.guidelines ?? null,
    identifies: spec.identifies ?? null,
    refers_to: spec.refersTo ?? null,
    value_origin: spec.origin,
    dataset_path: spec.datasetPath ?? null,
    context_from_dataset: spec.context ?? null,
    role: spec.role,
    location: locateSpan(spec.node),
  };
}
