/**
 * Go to definition: from an item to its source, a source to its BibTeX entry, a name to its defining block,
 * a quotation to its passage in the transcript, or an include path to its files.
 *
 * @module
 */

import type * as lsp from "vscode-languageserver";
import { getAnchors } from "../../compiler/anchoring/mod.ts";
import type { Block, NameId, Project } from "../../compiler/model/mod.ts";
import { type Location, type Span, touchesOffset } from "../../compiler/text/mod.ts";
import type { CursorRequestContext } from "../core/session.ts";
import { isSameBlock, locatePassages } from "./passages.ts";
import { findChoiceByKey, findSymbolAtCursor } from "./symbol_at_cursor.ts";

interface DefinitionTarget {
  readonly location: Location;
  readonly name: Span;
}

export function getDefinition(context: CursorRequestContext): lsp.LocationLink[] | lsp.Location[] {
  const { project, client } = context;
  const symbol = findSymbolAtCursor(context);
  const { origin, targets } = symbol
    ? { origin: symbol, targets: findDefinitions(project, symbol) }
    : findQuotationTargets(context) ?? findIncludeTargets(context);
  if (!client.capabilities.textDocument?.definition?.linkSupport) {
    return targets.map(({ location, name }) => client.toLocation(location.file.toLocation(name)));
  }
  return targets.map(({ location, name }) => ({
    originSelectionRange: origin && client.toRange(origin),
    targetUri: client.getUri(location.file.path),
    targetRange: client.toRange(location),
    targetSelectionRange: client.toRange(location.file.toLocation(name)),
  }));
}

function findDefinitions(project: Project, symbol: NameId & Location): DefinitionTarget[] {
  const { kind, key, field } = symbol;
  const { template } = project;
  const findMatchingBlocks = (blocks: readonly Block[]) =>
    blocks.filter((block) => block.key === key).map((block) => ({
      location: block.location,
      name: block.nameLocation,
    }));
  if (kind === "code") return findMatchingBlocks(project.codebook.blocks);
  if (kind === "source") {
    const blocks = findMatchingBlocks(project.sourceBlocks);
    const reference = project.bibliography?.references.get(key);
    const isFromItem = project.findBlockAt(symbol.file.path, symbol.start)?.kind === "ITEM";
    if (!reference || (isFromItem && blocks.length > 0)) return blocks;
    return [{ location: reference.file.toLocation(reference.entry.raw), name: reference.entry.key }];
  }
  const spec = kind === "topic" ? undefined : template.fields.get(field ?? key);
  if (!spec) return [];
  if (kind === "field") return [{ location: template.file.toLocation(spec.node), name: spec.nameToken }];
  const choice = findChoiceByKey(spec, key);
  return choice ? [{ location: template.file.toLocation(choice.node), name: choice.name }] : [];
}

function findQuotationTargets(
  { project, file, offset }: CursorRequestContext,
): { origin: Location; targets: DefinitionTarget[] } | undefined {
  const item = project.findBlockAt(file.path, offset);
  const value = item?.kind === "ITEM" ? item.findValueAt(offset) : undefined;
  if (!item || value?.spec?.type !== "QUOTATION") return undefined;
  const anchors = getAnchors(project, item.key).filter((anchor) =>
    anchor.value.syntax === value.syntax && isSameBlock(anchor.item, item)
  );
  return {
    origin: item.toLocation(value.content),
    targets: locatePassages(anchors).map((location) => ({ location, name: location })),
  };
}

function findIncludeTargets(
  { project, file, offset }: CursorRequestContext,
): { origin?: Location; targets: DefinitionTarget[] } {
  const includes = file === project.manifest?.file ? project.resolvedIncludes.includes : [];
  const resolvedInclude = includes.find(({ include }) => touchesOffset(include.node, offset));
  const fileStart = { start: 0, end: 0 };
  return {
    origin: resolvedInclude && file.toLocation(resolvedInclude.include.path),
    targets: (resolvedInclude?.paths ?? []).flatMap((path) => project.files.get(path) ?? []).map((
      includedFile,
    ) => ({
      location: includedFile.toLocation(fileStart),
      name: fileStart,
    })),
  };
}
