import type * as lsp from "vscode-languageserver";
import { memoize, truncateText } from "../../compiler/base/mod.ts";
import {
  type Block,
  type DecodedEntry,
  findChoiceByText,
  formatEntryTitle,
  formatShortCitation,
  getSurnames,
  type Project,
} from "../../compiler/model/mod.ts";
import { touchesOffset } from "../../compiler/text/mod.ts";
import type { RequestContext } from "../core/session.ts";

/** Uses the title for an entry without an author, since the year does not identify it. */
const formatCitationHint = memoize((entry: DecodedEntry) =>
  getSurnames(entry).length > 0
    ? formatShortCitation(entry)
    : truncateText(formatEntryTitle(entry), 40) || formatShortCitation(entry)
);

/** Returns author and year hints for source keys, and label hints for ORDERED indexes. */
export function getInlayHints({ project, file, client }: RequestContext, range: lsp.Range): lsp.InlayHint[] {
  const visibleSpan = client.fromProtoRange(file, range);
  return (project.dataFiles.get(file.path)?.findBlocksInSpan(visibleSpan) ?? []).flatMap((block) =>
    getBlockHints(block, project)
  )
    .filter(({ offset, label }) => label && touchesOffset(visibleSpan, offset))
    .map(({ offset, label }) => ({ position: client.toPosition(file, offset), label, paddingLeft: true }));
}

function getBlockHints(block: Block, { bibliography }: Project): { offset: number; label: string }[] {
  const entry = block.kind === "ONTOLOGY" ? undefined : bibliography?.getEntry(block.key);
  const hints = entry ? [{ offset: block.headerLocation.end, label: formatCitationHint(entry) }] : [];
  for (const { spec, content } of block.values) {
    const choice = spec?.type === "ORDERED" && findChoiceByText(spec, content.text);
    if (choice) hints.push({ offset: block.offset + content.end, label: choice.name.text });
  }
  return hints;
}
