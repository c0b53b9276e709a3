/** Converts codes to concepts: nesting to parent chains, sets to topics, and links to chains. */

import { appendToGroup } from "../../base/collections.ts";
import { collapseWhitespace } from "../../base/strings.ts";
import { NameAllocator, sanitizeCodeName, toIdentifier } from "../../import/names.ts";
import { BlockBuilder, type FieldEntry, splitEntryElements } from "../../import/project_builder.ts";
import type { FieldDefinition, TemplateBuilder } from "../../import/template_builder.ts";
import { IMPLICIT, isDeclaredRelation } from "../../model/chains.ts";
import { getBuiltinField, getHierarchyType } from "../../model/roles.ts";
import { toCodeKey } from "../../syntax/names.ts";
import { ARROW } from "../../syntax/values.ts";
import type { ImportNames } from "./import_names.ts";
import type { Code, CodeGroup, Link, RefiProject } from "./refi_project.ts";
import { deriveGuid } from "./write_xml.ts";

export function convertCodes(
  refiProject: RefiProject,
  template: TemplateBuilder,
  names: ImportNames,
): Map<Code, BlockBuilder> {
  const getName = (code: Code) => names.findKeys("code", code)[0];
  const keys = new Set(refiProject.codes.map((code) => toCodeKey(getName(code))));
  const entriesByCode = new Map(refiProject.codes.map((code) => {
    const block = new BlockBuilder("ONTOLOGY", code.name, template);
    block.addDescription(code.description, "description");
    return [code, block.entries.filter((entry) => !isOutdatedParent(entry, keys))];
  }));
  const declaresParent = (code: Code) =>
    entriesByCode.get(code)!.some((entry) => isParentEntry(entry, code.parent!, getName(code.parent!)));
  const topicFolderCodes = findTopicFolderCodes(
    refiProject.codes,
    (code) => entriesByCode.get(code)!.some((entry) => isTopicFolderCode(entry, code.parent!)),
  );

  const concepts = new Map<Code, BlockBuilder>();
  // The name is reserved, because `ONTOLOGY FIELDS` is the header of a template block.
  const conceptNames = new NameAllocator(["FIELDS"]);
  for (const code of refiProject.codes) {
    if (topicFolderCodes.has(code)) continue;
    const codeName = sanitizeCodeName(getName(code), "code");
    const qualifiedName = conceptNames.has(codeName) && code.parent
      ? sanitizeCodeName(`${code.parent.name} ${code.name}`, codeName)
      : codeName;
    const block = new BlockBuilder("ONTOLOGY", conceptNames.allocateName(qualifiedName), template);
    const entries = entriesByCode.get(code)!;
    const isPreferredLabel = getName(code) !== code.name &&
      entries.some(({ field }) => field.spec?.role === "LABEL PREFERRED");
    const hasLabel = block.name !== code.name && !isPreferredLabel;
    if (hasLabel) block.addValue("label", code.name);
    const labelField = block.entries[0]?.field;
    block.entries = block.entries.concat(entries.filter(({ field }) => field !== labelField));
    if (code.parent && !declaresParent(code)) {
      block.addValue("parent", `${block.name} ${ARROW} ${concepts.get(code.parent)!.name}`);
    }
    block.addMemos("code_memo", code.memos, code.description);
    concepts.set(code, block);
  }

  const groups = new Map<Code, CodeGroup[]>();
  for (const group of refiProject.groups) for (const code of group.codes) appendToGroup(groups, code, group);
  const topicNames = new NameAllocator();
  const groupTopics = new Map<CodeGroup, string>();
  const getTopic = (group: CodeGroup) => {
    if (!groupTopics.has(group)) {
      const prefix = `${template.ensureDefaultField("group").name}: `;
      const embeddedTopic = names.findKeys("set", group).find((key) =>
        key !== group.name && key.startsWith(prefix)
      );
      const topic = topicNames.allocateName(
        sanitizeCodeName(embeddedTopic?.slice(prefix.length) ?? group.name, "group"),
      );
      names.recordEntry({ kind: "set", key: prefix + topic, name: group.name, guid: group.guid });
      groupTopics.set(group, topic);
    }
    return groupTopics.get(group)!;
  };
  for (const [code, block] of concepts) {
    const declaredLines = new Set(block.entries.map(({ field, text }) => `${field.name}: ${text}`));
    block.addDistinctValues(
      "group",
      (groups.get(code) ?? []).filter(({ name }) => !declaredLines.has(name)).map(getTopic),
    );
    if (code.isFolder) block.setValue("folder", "yes");
    if (code.color && !declaredLines.has(`color: ${code.color}`)) block.addValue("color", code.color);
    const isDerivedGuid = code.guid === deriveGuid("code", toCodeKey(block.name));
    if (!template.isEmbedded || !(isDerivedGuid || block.hasField("guid"))) block.addValue("guid", code.guid);
  }
  return concepts;
}

/** Whether `entry` is a parent chain that names a renamed or deleted code. The XML nesting then takes precedence. */
function isOutdatedParent(entry: FieldEntry, keys: ReadonlySet<string>): boolean {
  const { name, spec } = entry.field;
  return getBuiltinField(name) === "parent" && entry.text.includes(ARROW) &&
    splitEntryElements(entry).some(({ key, text }) => !keys.has(key) && !isDeclaredRelation(spec!, text));
}

/** Whether `entry`, restored from a description, already declares `parent` as the parent of its concept. */
function isParentEntry(entry: FieldEntry, parent: Code, parentName: string): boolean {
  const { field } = entry;
  if (field.type === "TOPIC") return isTopicFolderCode(entry, parent);
  return (!!getHierarchyType(field.spec?.role) || getBuiltinField(field.name) === "parent") &&
    splitEntryElements(entry).some(({ key }) => key === toCodeKey(parentName));
}

function isTopicFolderCode({ field, text }: FieldEntry, code: Code): boolean {
  return field.type === "TOPIC" && code.isFolder && text === code.name;
}

/** Returns the folder codes that an export generated from topics, unless they have since gained other content. */
function findTopicFolderCodes(codes: Code[], declaresParent: (code: Code) => boolean): Set<Code> {
  const children = Map.groupBy(codes, ({ parent }) => parent);
  return new Set(
    children.get(undefined)?.filter((code) =>
      code.isFolder && !code.description && code.memos.length === 0 &&
      children.get(code)?.every(declaresParent)
    ),
  );
}

/** Adds each link as a chain on its origin concept, unless a chain in `blocks` already declares it. */
export function convertLinks(
  links: Link[],
  concepts: Map<Code, BlockBuilder>,
  blocks: BlockBuilder[],
  names: ImportNames,
  defineLinkField: (relations: string[]) => FieldDefinition,
): void {
  const declaredTriples = new Set<string>();
  for (
    const entry of blocks.flatMap(({ entries }) => entries).filter(({ field }) => field.type === "CHAIN")
  ) {
    splitEntryElements(entry).map(({ key }) => key).forEach((key, index, keys) => {
      declaredTriples.add([key, keys[index + 1], keys[index + 2]].join("\n"));
      declaredTriples.add([key, toCodeKey(IMPLICIT), keys[index + 1]].join("\n"));
    });
  }
  const undeclaredLinks = links.filter(({ from, name, to }) => {
    if (!concepts.has(from) || !concepts.has(to)) return false;
    const [key] = names.findKeys("relation", { name });
    names.recordEntry({ kind: "relation", key, name });
    return !declaredTriples.has(
      [concepts.get(from)!.name, key, concepts.get(to)!.name].map(toCodeKey).join("\n"),
    );
  });
  if (undeclaredLinks.length === 0) return;

  const toRelationName = (name: string) => toIdentifier(name, "link").toUpperCase();
  for (const { name } of undeclaredLinks) {
    if (name) names.recordEntry({ kind: "relation", key: toRelationName(name), name });
  }
  const relations = new Map(
    undeclaredLinks.map(({ name }) => [toRelationName(name), collapseWhitespace(name) || "link"]),
  );
  const field = defineLinkField(
    [...relations].map(([relation, description]) => `${relation}: ${description}`),
  );
  for (const { from, name, to } of undeclaredLinks) {
    const origin = concepts.get(from)!;
    origin.addValue(field, [origin.name, toRelationName(name), concepts.get(to)!.name].join(` ${ARROW} `));
  }
}
