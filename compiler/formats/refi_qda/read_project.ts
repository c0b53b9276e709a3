/** Reads the XML of a REFI-QDA project or codebook, and counts the elements that `RefiProject` cannot represent. */

import { SynesisError } from "../../base/errors.ts";
import { type Element, findElements, getAttribute, getLocalName, parseXmlRoot } from "../xml.ts";
import type { Archive } from "./archive.ts";
import { getElementDescription, getGuid, getTargetGuids } from "./elements.ts";
import { assertTagLimit } from "./import_limits.ts";
import type { LossReport } from "./loss_report.ts";
import { hasAstralCharacters, type OffsetEncoding } from "./offsets.ts";
import { readCases } from "./read_cases.ts";
import { ReadContext } from "./read_context.ts";
import { readSources } from "./read_sources.ts";
import type { Code, CodeGroup, Link, RefiProject } from "./refi_project.ts";

const SURROGATE_PAIR = /[\ud800-\udbff][\udc00-\udfff]/g;

export async function readRefiProject(
  archive: Archive,
  lossReport: LossReport,
  offsets: Partial<OffsetEncoding> = {},
): Promise<RefiProject> {
  assertTagLimit(archive.xml);
  const root = parseXmlRoot(escapeAstralCharacters(archive.xml));
  if (!["Project", "CodeBook"].includes(getLocalName(root))) {
    throw new SynesisError("invalid-file", {
      en: `The XML is no REFI-QDA project or codebook: it starts with <${root.name}>`,
      pt: `O XML não é um projeto nem um livro de códigos REFI-QDA: começa com <${root.name}>`,
    });
  }
  const context = new ReadContext(root, archive, lossReport);
  await context.loadDocxTexts(root);
  const codes = readCodes(root, context);
  const sources = readSources(root, context, offsets);
  const sets = findElements(root, "Sets", "Set");
  const groups = sets.flatMap((element) => readSet(element, context));
  const links = findElements(root, "Links", "Link").flatMap((element) => readLink(element, context));
  const cases = readCases(root, sources, context);
  lossReport.add("graph", findElements(root, "Graphs", "Graph").length);

  const unattachedNotes = [...context.notes.values()].filter((note) => !context.attachedNotes.has(note));
  const notes = [
    ...unattachedNotes.map((note) => context.readNote(note)),
    ...cases.notes,
    ...sets.filter(getElementDescription).map((set) => ({
      name: getAttribute(set, "name"),
      text: getElementDescription(set),
    })),
  ];
  return {
    name: getAttribute(root, "name"),
    description: getElementDescription(root),
    codes: omitCaseCodes(codes, cases.caseCodes, groups, links),
    users: context.getUsers(),
    groups,
    links,
    sources,
    notes,
  };
}

/** Given one surrogate pair, the parser allocates 20 bytes for each character of `xml`. */
function escapeAstralCharacters(xml: string): string {
  if (!hasAstralCharacters(xml)) return xml;
  const formatReference = (character: string) => `&#${character.codePointAt(0)};`;
  return xml.replace(
    new RegExp(String.raw`<!\[CDATA\[.*?(?:]]>|$)|${SURROGATE_PAIR.source}`, "gs"),
    (match) =>
      match.startsWith("<")
        ? match.replace(SURROGATE_PAIR, (character) => `]]>${formatReference(character)}<![CDATA[`)
        : formatReference(match),
  );
}

function readCodes(root: Element, context: ReadContext): Code[] {
  const codes: Code[] = [];
  const rootElements = [
    ...findElements(root, "Codes", "Code"),
    ...findElements(root, "CodeBook", "Codes", "Code"),
  ];
  const stack = rootElements.reverse().map((element): [Element, Code?] => [element]);
  while (stack.length > 0) {
    const [element, parent] = stack.pop()!;
    const code: Code = {
      guid: getGuid(element),
      name: getAttribute(element, "name"),
      isFolder: ["false", "0"].includes(getAttribute(element, "isCodable")),
      color: getAttribute(element, "color"),
      description: getElementDescription(element),
      memos: context.readMemos(element),
      parent,
    };
    codes.push(code);
    context.codes.set(code.guid, code);
    for (const child of findElements(element, "Code").reverse()) stack.push([child, code]);
  }
  return codes;
}

/** Omits `caseCodes` from `codes`, except those that a set, a link or a nested concept references. */
function omitCaseCodes(codes: Code[], caseCodes: Set<Code>, groups: CodeGroup[], links: Link[]): Code[] {
  const requiredCodes = new Set([
    ...groups.flatMap(({ codes }) => codes),
    ...links.flatMap(({ from, to }) => [from, to]),
  ]);
  return codes.toReversed().filter((code) => {
    const isKept = !caseCodes.has(code) || requiredCodes.has(code);
    if (isKept && code.parent) requiredCodes.add(code.parent);
    return isKept;
  }).reverse();
}

function readSet(element: Element, context: ReadContext): CodeGroup[] {
  const name = getAttribute(element, "name");
  const set = { guid: getGuid(element), name };
  const codes = context.resolveCodes(element, "MemberCode");
  const sources = getTargetGuids(element, "MemberSource").flatMap((guid) => context.sources.get(guid) ?? []);
  // ATLAS.ti has no variables, and writes `age: 25` as the name of a set.
  const [, variable, value] = /^([^:]+)::?\s*([^\s:].*)$/s.exec(name) ?? [];
  for (const source of sources) {
    context.trackTextSize(name);
    if (value) source.attributes.push({ guid: "", name: variable.trim(), value, set });
    else source.sets.push(set);
  }
  if (codes.length + sources.length === 0) context.lossReport.add("set");
  return codes.length > 0 ? [{ ...set, codes }] : [];
}

/** Returns the links for an `element` between two codes. If one endpoint is a note, it becomes a memo of the other. */
function readLink(element: Element, context: ReadContext): Link[] {
  const endpointGuids = [getGuid(element, "originGUID"), getGuid(element, "targetGUID")];
  const [from, to] = endpointGuids.map((guid) => context.codes.get(guid));
  if (from && to) {
    const name = getAttribute(element, "name");
    for (const memo of context.readMemos(element)) from.memos.push(`${name} ${to.name}\n${memo}`);
    const isBidirectional = getAttribute(element, "direction") === "Bidirectional";
    return isBidirectional ? [{ from, name, to }, { from: to, name, to: from }] : [{ from, name, to }];
  }
  const note = endpointGuids.map((guid) => context.notes.get(guid)).find(Boolean);
  const subject = endpointGuids
    .map((guid) => context.codes.get(guid) ?? context.sources.get(guid) ?? context.selections.get(guid)?.[0])
    .find(Boolean);
  if (note && subject) subject.memos.push(context.readMemo(note));
  else context.lossReport.add("link");
  return [];
}
