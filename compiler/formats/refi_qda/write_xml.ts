/**
 * Serializes a `RefiProject` as REFI-QDA XML, in the element order that the schemas require.
 *
 * The output is deterministic: dates are constant, and GUIDs are derived from names.
 *
 * @module
 */

import { v5 } from "uuid";
import { truncateText } from "../../base/i18n.ts";
import { collapseWhitespace } from "../../base/strings.ts";
import type { Output } from "../../vfs/output.ts";
import type { LossReport } from "./loss_report.ts";
import { createRangeEncoder, type OffsetUnit } from "./offsets.ts";
import type {
  Attribute,
  Case,
  Code,
  CodeGroup,
  Identity,
  Range,
  RefiProject,
  Selection,
  StreamedProject,
  StreamedSource,
} from "./refi_project.ts";
import { formatContainer, formatElement, formatTextElement, streamElement } from "./xml_elements.ts";

const GUID_NAMESPACE = v5("urn:QDA-XML:project:1.0", v5.URL);
const XML_DECLARATION = '<?xml version="1.0" encoding="utf-8"?>\n';
const ORIGIN = "Synesis";
const MAX_SELECTION_NAME_LENGTH = 100;
/** QualCoder's importer fails on a note without a date. A constant keeps the archive reproducible. */
const NOTE_CREATION_TIME = "2000-01-01T12:00:00Z";

/** The lexical form of each `typeOfVariable` other than `Text`. */
const VALUE_PATTERNS = new Map([
  ["Boolean", /^(true|false|0|1)$/],
  ["Integer", /^[+-]?\d+$/],
  ["Float", /^[+-]?(\d+\.?\d*|\.\d+)$/],
  ["Date", /^\d{4}-\d\d-\d\d(Z|[+-]\d\d:\d\d)?$/],
  ["DateTime", /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)?$/],
]);

// deno-lint-ignore no-control-regex
const FORBIDDEN_CHARACTERS = /[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]/g;

export function deriveGuid(...names: string[]): string {
  return v5(names.join("\n"), GUID_NAMESPACE);
}

/** Replaces each character that XML forbids with one space, which preserves word boundaries and offsets. */
function replaceForbiddenCharacters(text: string, lossReport: LossReport): string {
  return text.replace(FORBIDDEN_CHARACTERS, () => (lossReport.add("controlCharacter"), " "));
}

export function formatCodebook(
  { codes, groups }: Pick<RefiProject, "codes" | "groups">,
  lossReport: LossReport,
): string {
  const root = formatElement("CodeBook", { xmlns: "urn:QDA-XML:codebook:1.0", origin: ORIGIN }, [
    formatCodes(codes),
    formatSets(groups, [], "guid"),
  ]);
  return XML_DECLARATION + replaceForbiddenCharacters(root, lossReport);
}

/** Yields the entries of a `.qdpx`. Each text is a separate entry, because QualCoder ignores inline texts. */
export function* generateArchiveEntries(
  refiProject: StreamedProject,
  unit: OffsetUnit,
  lossReport: LossReport,
): Generator<[name: string, content: Output]> {
  const notes = refiProject.notes.map((note) => ({
    ...note,
    guid: deriveGuid("note", refiProject.name, note.name),
  }));
  yield [
    "project.qde",
    streamProject(refiProject, notes, unit).map((xml) => replaceForbiddenCharacters(xml, lossReport)),
  ];
  for (const { guid, text } of [...refiProject.sources, ...notes]) {
    yield [`sources/${guid}.txt`, replaceForbiddenCharacters(text, lossReport)];
  }
}

function formatTextPath(guid: string): string {
  return `internal://${guid}.txt`;
}

function* streamProject(
  refiProject: StreamedProject,
  notes: Identity[],
  unit: OffsetUnit,
): Generator<string> {
  const users = new Map(refiProject.users.map(({ name, guid }) => [name, guid]));
  const caseMembers = collectCaseMembers(refiProject.sources);
  const variables = Map.groupBy(
    [...refiProject.sources, ...caseMembers.keys()].flatMap(({ attributes }) => attributes),
    ({ guid }) => guid,
  );
  const types = new Map([...variables].map(([guid, attributes]) => [guid, getVariableType(attributes)]));
  const formatValues = (attributes: Attribute[]) =>
    attributes.map(({ guid, value }) =>
      formatContainer("VariableValue", [
        formatReference("VariableRef", guid),
        formatTextElement(`${types.get(guid)}Value`, value),
      ])
    );
  const streamSource = (source: StreamedSource) => {
    const { guid, name, description } = source;
    const generateGuid = createSourceGuidGenerator(source);
    const toPositions = createRangeEncoder(source.text, unit);
    function* streamContent() {
      yield formatTextElement("Description", description);
      for (const selection of source.generateSelections()) {
        yield formatSelection(selection, toPositions(selection.range!), users, generateGuid);
      }
      yield* formatCodings(source.codes, generateGuid);
      yield* formatValues(source.attributes);
    }
    return streamElement("TextSource", { guid, name, plainTextPath: formatTextPath(guid) }, streamContent());
  };

  const leadingElements = [
    formatContainer("Users", [...users].map(([name, guid]) => formatElement("User", { guid, name }))),
    formatContainer("CodeBook", [formatCodes(refiProject.codes)]),
    formatContainer(
      "Variables",
      [...variables].map(([guid, [{ name, description }]]) =>
        formatElement("Variable", { guid, name, typeOfVariable: types.get(guid) }, [
          formatTextElement("Description", description),
        ])
      ),
    ),
    formatContainer(
      "Cases",
      [...caseMembers].map(([refiCase, { sourceRefs, selectionRefs }]) =>
        formatElement("Case", { guid: refiCase.guid, name: refiCase.name }, [
          ...formatValues(refiCase.attributes),
          ...sourceRefs,
          ...selectionRefs,
        ])
      ),
    ),
  ];
  const sources = refiProject.sources.length > 0
    ? streamElement("Sources", {}, refiProject.sources.values().flatMap(streamSource))
    : [];
  const trailingElements = [
    formatContainer(
      "Notes",
      notes.map(({ guid, name }) =>
        formatElement("Note", {
          guid,
          name,
          plainTextPath: formatTextPath(guid),
          creationDateTime: NOTE_CREATION_TIME,
        })
      ),
    ),
    formatContainer("Links", formatLinks(refiProject)),
    formatSets(refiProject.groups, refiProject.sources, "targetGUID"),
    formatTextElement("Description", refiProject.description),
  ];
  yield XML_DECLARATION;
  yield* streamElement(
    "Project",
    { xmlns: "urn:QDA-XML:project:1.0", name: refiProject.name, origin: ORIGIN },
    [leadingElements, sources, trailingElements].values().flatMap((chunks) => chunks),
  );
}

/** Returns the references to the members of each case, with cases in order of first use. */
function collectCaseMembers(sources: StreamedSource[]) {
  const members = new Map<Case, { sourceRefs: string[]; selectionRefs: string[] }>();
  const getMembers = (refiCase: Case) => {
    if (!members.has(refiCase)) members.set(refiCase, { sourceRefs: [], selectionRefs: [] });
    return members.get(refiCase)!;
  };
  for (const source of sources) {
    for (const refiCase of source.cases) {
      getMembers(refiCase).sourceRefs.push(formatReference("SourceRef", source.guid));
    }
    if (!source.hasSelectionCases) continue;
    const generateGuid = createSourceGuidGenerator(source);
    for (const { cases, codes } of source.generateSelections()) {
      // As in `formatSelection`, the GUID of a selection precedes those of its codings.
      const reference = formatReference("SelectionRef", generateGuid());
      codes.forEach(generateGuid);
      for (const refiCase of cases) getMembers(refiCase).selectionRefs.push(reference);
    }
  }
  return members;
}

/** Returns the imported type, or `Text` if any value is invalid for that type. */
function getVariableType(attributes: Attribute[]): string {
  const [{ type = "Text" }] = attributes;
  return attributes.every(({ value }) => VALUE_PATTERNS.get(type)?.test(value)) ? type : "Text";
}

function formatCodes(codes: Code[]): string {
  // Parents precede their children in `codes`, so reverse iteration serializes the children first.
  const childXmlByParent = new Map<Code | undefined, string>();
  for (const code of codes.toReversed()) {
    const { guid, name, isFolder, color, description, parent } = code;
    const xml = formatElement("Code", { guid, name, isCodable: String(!isFolder), color }, [
      formatTextElement("Description", description),
      childXmlByParent.get(code) ?? "",
    ]);
    childXmlByParent.set(parent, xml + (childXmlByParent.get(parent) ?? ""));
  }
  return formatContainer("Codes", [childXmlByParent.get(undefined) ?? ""]);
}

function formatSets(groups: CodeGroup[], sources: StreamedSource[], memberAttribute: string): string {
  const sets = new Map<string, { name: string; members: Set<string> }>();
  const addMember = ({ guid, name }: Identity, xml: string) => {
    if (!sets.has(guid)) sets.set(guid, { name, members: new Set() });
    sets.get(guid)!.members.add(xml);
  };
  for (const group of groups) {
    for (const { guid } of group.codes) {
      addMember(group, formatElement("MemberCode", { [memberAttribute]: guid }));
    }
  }
  for (const source of sources) {
    for (const set of source.sets) addMember(set, formatReference("MemberSource", source.guid));
  }
  return formatContainer(
    "Sets",
    [...sets].map(([guid, { name, members }]) => formatElement("Set", { guid, name }, [...members])),
  );
}

function formatLinks({ name, links }: StreamedProject): string[] {
  const generateGuid = createGuidGenerator(deriveGuid("links", name));
  return links.map(({ from, name, to }) =>
    formatElement("Link", {
      guid: generateGuid(),
      name,
      direction: "OneWay",
      originGUID: from.guid,
      targetGUID: to.guid,
    })
  );
}

function formatSelection(
  { text, description, coder, codes }: Selection,
  { start, end }: Range,
  users: Map<string, string>,
  generateGuid: () => string,
): string {
  // QualCoder takes the coder from the selection, and the standard from the coding.
  const creatingUser = coder && users.get(coder);
  const name = collapseWhitespace(
    truncateText(text, MAX_SELECTION_NAME_LENGTH).replace(FORBIDDEN_CHARACTERS, " "),
  );
  const attributes = { guid: generateGuid(), name, startPosition: start, endPosition: end, creatingUser };
  return formatElement("PlainTextSelection", attributes, [
    formatTextElement("Description", description),
    ...formatCodings(codes, generateGuid, creatingUser),
  ]);
}

function formatCodings(codes: Code[], generateGuid: () => string, creatingUser?: string): string[] {
  return codes.map(({ guid }) =>
    formatElement("Coding", { guid: generateGuid(), creatingUser }, [formatReference("CodeRef", guid)])
  );
}

/** Imported GUIDs may be consecutive, so the sequence starts from a hash of `guid`. */
function createSourceGuidGenerator({ guid }: Identity): () => string {
  return createGuidGenerator(deriveGuid("selections", guid));
}

/** Generates GUIDs by incrementing `guid`, which is much faster than hashing for each of 100,000 codings. */
function createGuidGenerator(guid: string): () => string {
  const prefix = guid.slice(0, -7);
  let counter = parseInt(guid.slice(-7), 16);
  return () => prefix + (++counter % 16 ** 7).toString(16).padStart(7, "0");
}

function formatReference(tag: string, guid: string): string {
  return `<${tag} targetGUID="${guid}"/>\n`;
}
