import type { Project } from "../model/project.ts";
import { isConceptUse } from "../model/resolved_block.ts";

export interface Statistics {
  sources: number;
  items: number;
  ontologies: number;
  codes: number;
  chains: number;
}

/** A concept that several `projects` share counts once. Review files and unusable projects are skipped. */
export function computeStatistics(projects: readonly Project[]): Statistics {
  const usable = projects.filter((project) => project.isUsable && !project.reviewFile);
  const codes = new Set(usable.flatMap(({ codebook }) => [...codebook.concepts.keys()])).size;
  const ontologies = projects.length > 1 ? codes : usable[0]?.codebook.blocks.length ?? 0;
  const statistics = { sources: 0, items: 0, ontologies, codes, chains: 0 };
  for (const file of usable.flatMap((project) => project.annotationFiles)) {
    statistics.sources += file.sources.length;
    for (const [index, { kind }] of file.tree.nodes.entries()) {
      if (kind !== "ITEM") continue;
      statistics.items++;
      for (const value of file.resolveUncached(index).values) {
        if (value.form === "chain" && isConceptUse("ITEM", value)) statistics.chains++;
      }
    }
  }
  return statistics;
}
