/**
 * Links between projects: each `REFERS TO` value joined to the source that `IDENTIFIES` it.
 *
 * @module
 */

import { getFileStem } from "../base/paths.ts";
import { toExactKey } from "../syntax/names.ts";
import type { Location } from "../text/text_file.ts";
import type { Block } from "./block.ts";
import { formatDataValues } from "./dataset.ts";
import type { FieldSpec } from "./field_spec.ts";
import type { Project } from "./project.ts";

export interface LinkedProject {
  /** The project's file name without its extension. */
  readonly alias: string;
  readonly project: Project;
}

export interface LinkEnd {
  readonly member: LinkedProject;
  readonly source: Block;
}

export interface Link {
  readonly entity: string;
  readonly value: string;
  /** The location of the value if `isInline`, or else of the source key. */
  readonly location: Location;
  readonly isInline: boolean;
  readonly from: LinkEnd;
  /** Undefined if no source identifies `value`. */
  readonly to: LinkEnd | undefined;
}

export interface EntityOwner {
  readonly member: LinkedProject;
  /** Maps each key value to the first source that has it. */
  readonly sources: ReadonlyMap<string, Block>;
}

export interface Linkage {
  readonly members: readonly LinkedProject[];
  /** Maps each entity to the first project that identifies it. */
  readonly owners: ReadonlyMap<string, EntityOwner>;
  /** Ordered by member, field, source and value. */
  readonly links: readonly Link[];
}

export function linkProjects(projects: readonly Project[]): Linkage {
  const members = projects.map((project) => ({ alias: getFileStem(project.path), project }));
  const owners = new Map<string, { member: LinkedProject; sources: Map<string, Block> }>();
  for (const member of members) {
    for (const spec of member.project.template.getFields("SOURCE")) {
      if (!spec.identifies) continue;
      const { sources, member: owner } = owners.get(spec.identifies) ??
        { member, sources: new Map<string, Block>() };
      if (owner !== member) continue;
      owners.set(spec.identifies, { member, sources });
      for (const { value, source } of collectSourceValues(member.project, spec)) {
        if (!sources.has(toExactKey(value))) sources.set(toExactKey(value), source);
      }
    }
  }
  const links = members.flatMap((member) =>
    member.project.template.getFields("SOURCE").flatMap((spec) => resolveFieldLinks(member, spec, owners))
  );
  return { members, owners, links };
}

function resolveFieldLinks(
  member: LinkedProject,
  spec: FieldSpec,
  owners: ReadonlyMap<string, EntityOwner>,
): Link[] {
  const entity = spec.refersTo;
  if (!entity) return [];
  const owner = owners.get(entity);
  return collectSourceValues(member.project, spec).map(({ source, ...sourceValue }) => {
    const target = owner?.sources.get(toExactKey(sourceValue.value));
    return {
      entity,
      ...sourceValue,
      from: { member, source },
      to: target && { member: owner!.member, source: target },
    };
  });
}

interface SourceValue {
  readonly source: Block;
  readonly value: string;
  readonly location: Location;
  readonly isInline: boolean;
}

/** Unlike in exports, an external value takes precedence over the inline value. */
function collectSourceValues(project: Project, spec: FieldSpec): SourceValue[] {
  return [...project.sources.values()].flatMap((source): SourceValue[] => {
    const externalValue = project.getExternalValue(source.key, spec);
    if (externalValue !== undefined) {
      const location = source.labelLocation;
      return formatDataValues(externalValue).map((text): SourceValue => ({
        source,
        value: text.trim(),
        location,
        isInline: false,
      }));
    }
    return source.getValues(spec.name).map(({ content }): SourceValue => (
      { source, value: content.text, location: source.toLocation(content), isInline: true }
    ));
  });
}
