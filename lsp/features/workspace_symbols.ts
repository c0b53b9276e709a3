import * as lsp from "vscode-languageserver";
import { normalizeSearchText } from "../../compiler/base/mod.ts";
import type { Project } from "../../compiler/model/mod.ts";
import type { Location } from "../../compiler/text/mod.ts";
import type { Client } from "../protocol/client.ts";
import { hasSubsequence } from "./matching.ts";
import { BLOCK_KINDS } from "./block_outline.ts";

const MAX_SYMBOL_COUNT = 500;

interface Candidate {
  readonly name: string;
  readonly kind: lsp.SymbolKind;
  readonly location: Location;
}

/** Finds concepts, sources and fields whose name has `query` as a subsequence. Exact matches rank first. */
export function findWorkspaceSymbols(
  projects: readonly Project[],
  query: string,
  client: Client,
): lsp.SymbolInformation[] {
  const pattern = normalizeSearchText(query).replaceAll(" ", "");
  const matches = new Map<string, Candidate & { rank: number; containerName: string | undefined }>();
  for (const project of projects) {
    for (const candidate of collectCandidates(project)) {
      const rank = computeRank(normalizeSearchText(candidate.name), pattern);
      const { file, start } = candidate.location;
      if (rank !== undefined) {
        matches.set(`${file.path} ${start}`, { ...candidate, rank, containerName: project.manifest?.name });
      }
    }
  }
  return [...matches.values()].sort((a, b) => a.rank - b.rank).slice(0, MAX_SYMBOL_COUNT)
    .map(({ name, kind, location, containerName }) => ({
      name,
      kind,
      location: client.toLocation(location),
      containerName,
    }));
}

function collectCandidates({ codebook, sourceBlocks, template }: Project): Candidate[] {
  return [
    ...codebook.blocks.map((declaration) => ({
      name: declaration.name,
      kind: BLOCK_KINDS.ONTOLOGY,
      location: declaration.labelLocation,
    })),
    ...sourceBlocks.map((declaration) => ({
      name: `@${declaration.name}`,
      kind: BLOCK_KINDS.SOURCE,
      location: declaration.labelLocation,
    })),
    ...template.definitions.map((declaration) => ({
      name: declaration.name,
      kind: lsp.SymbolKind.Field,
      location: template.file.toLocation(declaration.nameToken),
    })),
  ];
}

function computeRank(name: string, pattern: string): number | undefined {
  if (name.includes(pattern)) return name === pattern ? 0 : name.startsWith(pattern) ? 1 : 2;
  return hasSubsequence(name, pattern) ? 3 : undefined;
}
