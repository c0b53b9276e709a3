import { EMPTY_ARRAY, memoize, type Task } from "../../compiler/base/mod.ts";
import { type Block, buildTriples, type DataFile, type Project } from "../../compiler/model/mod.ts";
import { runTimeSliced } from "../core/scheduler.ts";

/** Counts the entries of the Explorer's trees, even if the template is invalid. */
export function computeExplorerStats(project: Project, signal: AbortSignal) {
  return runTimeSliced(createStatsTask(project), signal);
}

function* createStatsTask(
  { sourceBlocks, annotationFiles, codebook }: Project,
): Task<Record<`${string}_count`, number>> {
  const stats = {
    source_count: sourceBlocks.length,
    item_count: 0,
    ontology_count: codebook.blocks.length,
    code_count: codebook.concepts.size,
    chain_count: 0,
    triple_count: 0,
  };
  for (const file of annotationFiles) {
    const { itemCount, chainCount, tripleCount } = computeFileCounts(file);
    stats.item_count += itemCount;
    stats.chain_count += chainCount;
    stats.triple_count += tripleCount;
    yield;
  }
  return stats;
}

const computeFileCounts = memoize((file: DataFile) => {
  const chains = getChainCandidates(file).flatMap((item) => item.chains);
  const tripleCount = chains.reduce((sum, chain) => sum + buildTriples(chain).length, 0);
  return { itemCount: file.items.length, chainCount: chains.length, tripleCount };
});

/** Returns the items that may have a chain, so that no item is resolved if the template has no such field. */
export function getChainCandidates(file: DataFile): readonly Block[] {
  return file.template.getFields("ITEM").some(({ form }) => form === "chain") ? file.items : EMPTY_ARRAY;
}
