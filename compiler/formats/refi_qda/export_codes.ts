/**
 * Converts a project's concepts to a tree of codes.
 *
 * A code is nested under its parent, or else under the folder code of its first topic. Its other topics become
 * sets.
 *
 * @module
 */

import { type FieldLine, formatFieldLines, parseFieldLines, toFieldLine } from "../../import/field_lines.ts";
import { getPreferredLabel, getTopicValues } from "../../model/codebook.ts";
import type { Project } from "../../model/project.ts";
import type { Value } from "../../model/resolved_block.ts";
import type { ExportNames } from "./export_names.ts";
import type { LossReport } from "./loss_report.ts";
import type { Code, CodeGroup } from "./refi_project.ts";
import { deriveGuid } from "./write_xml.ts";

export interface ExportedCodes {
  codes: Code[];
  groups: CodeGroup[];
  codesByKey: ReadonlyMap<string, Code>;
}

export function exportCodes(project: Project, names: ExportNames, lossReport: LossReport): ExportedCodes {
  const { blocks, concepts, graph } = project.codebook;
  const codesByKey = new Map<string, Code>();
  const ensureCode = (key: string, name: string) => {
    if (!codesByKey.has(key)) codesByKey.set(key, createCode(key, name, project, names));
  };
  for (const [key, { name }] of concepts) ensureCode(key, name);
  const usedKeys = new Set(project.useCounts.keys());
  for (const item of project.findItemsUsing(usedKeys.difference(concepts))) {
    for (const { key, text } of item.resolved.uses) ensureCode(key, text);
  }
  for (const key of usedKeys) codesByKey.get(key)!.isFolder = false;
  const sourceCodeField = names.getField("source_code");
  for (const source of sourceCodeField ? project.sources.values() : []) {
    for (const value of source.getValues(sourceCodeField!.name)) {
      for (const { key, text } of value.concepts) ensureCode(key, text);
    }
  }
  for (const { child, parent } of graph.edges) {
    for (const key of [child, parent]) ensureCode(key, graph.getDisplayName(key));
  }
  lossReport.add("undefinedCode", codesByKey.size - concepts.size);
  lossReport.add("duplicateBlock", blocks.length - concepts.size);

  const groupField = names.getField("group");
  const folderCodeField = project.template.getFields("ONTOLOGY").find((spec) =>
    spec.type === "TOPIC" && spec !== groupField
  );
  const folderCodes = new Map<string, Code>();
  const groups = new Map<string, CodeGroup>();
  const addToGroup = (key: string, defaultName: string, code: Code) => {
    if (!groups.has(key)) groups.set(key, { ...names.resolveIdentity("set", key, defaultName), codes: [] });
    groups.get(key)!.codes.push(code);
  };
  for (const [key, code] of codesByKey) {
    const parents = graph.getParentEdges(key);
    if (parents.length > 1) lossReport.add("extraParent");
    // If the code was moved in another tool, the import appended the new parent, so the last parent is used.
    if (parents.length > 0) code.parent = codesByKey.get(parents.at(-1)!.parent);
    for (
      const { name, spec, content: { text } } of concepts.has(key) ? getTopicValues(concepts.get(key)!) : []
    ) {
      const line = `${name}: ${text}`;
      if (code.parent || spec !== folderCodeField) {
        addToGroup(line, spec && spec === groupField ? text : line, code);
      } else {
        if (!folderCodes.has(text)) folderCodes.set(text, createTopicFolderCode(text));
        code.parent = folderCodes.get(text);
      }
    }
  }
  return {
    codes: sortParentsFirst([...folderCodes.values(), ...codesByKey.values()], lossReport),
    groups: [...groups.values()],
    codesByKey,
  };
}

function createCode(key: string, name: string, { codebook, template }: Project, names: ExportNames): Code {
  const concept = codebook.concepts.get(key);
  const original = {
    name: getPreferredLabel(concept) ?? names.getTexts(concept, "label")[0],
    guid: names.getTexts(concept, "guid")[0],
  };
  const identity = names.registerIdentity("code", name, original, deriveGuid("code", key));
  const color = concept?.getValues("color").map(({ content }) => content.text).find((text) =>
    /^#([\da-f]{3}){1,2}$/i.test(text)
  );
  // Values imported from the code's attributes, sets and nesting are exported there, not in the description.
  const isStructural = ({ spec, content: { text }, concepts }: Value) =>
    !!spec && (
      (["guid", "group", "folder"] as const).some((purpose) => spec === names.getField(purpose)) ||
      (spec === names.getField("label") && text === identity.name) ||
      (spec === names.getField("color") && text === color) ||
      (spec === names.getField("parent") && concepts.length === 2 && concepts[0].key === key &&
        codebook.graph.getParentEdges(key).length === 1)
    );
  const values = concept?.values.filter((value) => !isStructural(value)) ?? [];
  return {
    ...identity,
    isFolder: names.getTexts(concept, "folder").includes("yes"),
    color,
    description: formatCodeDescription(values, (name) => template.fields.has(name)),
    memos: [],
  };
}

function createTopicFolderCode(topic: string): Code {
  return { guid: deriveGuid("topic", topic), name: topic, isFolder: true, description: "", memos: [] };
}

/**
 * The `description` value comes first and without its field name, as other tools display it, unless one of its
 * lines would parse as a field.
 */
function formatCodeDescription(values: Value[], isField: (name: string) => boolean): string {
  const description = values.find(({ name }) => name === "description");
  const isUnlabeled = description &&
    parseFieldLines(description.content.text, isField).every(({ name }) => !name);
  const lines: FieldLine[] = values.filter((value) => !isUnlabeled || value !== description).map(toFieldLine);
  return formatFieldLines(isUnlabeled ? [{ text: description.content.text }, ...lines] : lines);
}

/** Sorts `codes` topologically. A parent cycle is broken at the first edge that leads to a visited ancestor. */
function sortParentsFirst(codes: Code[], lossReport: LossReport): Code[] {
  const sortedCodes = new Set<Code>();
  for (const code of codes) {
    const ancestors = new Set<Code>();
    for (
      let ancestor: Code | undefined = code;
      ancestor && !sortedCodes.has(ancestor);
      ancestor = ancestor.parent
    ) {
      ancestors.add(ancestor);
      if (!ancestor.parent || !ancestors.has(ancestor.parent)) continue;
      ancestor.parent = undefined;
      lossReport.add("extraParent");
    }
    for (const ancestor of [...ancestors].reverse()) sortedCodes.add(ancestor);
  }
  return [...sortedCodes];
}
