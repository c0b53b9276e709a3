import { compareByCodePoint } from "../../base/collections.ts";
import { getCorpusChains } from "../../model/corpus.ts";
import type { Project } from "../../model/project.ts";
import { groupConceptsByTopic } from "../../model/topics.ts";
import type { AlpacaRecord } from "./lines.ts";

const CONCEPTS_PER_RECORD = 15;

/** Yields one record for each concept that is the target of several distinct triples. */
export function* generateInfluenceRecords(project: Project): Generator<AlpacaRecord> {
  const targets = new Map<string, { name: string; lines: Map<string, string> }>();
  for (const { triples } of getCorpusChains(project)) {
    for (const { from, relation, to } of triples) {
      const name = project.codebook.concepts.get(to.key)?.name ?? to.text;
      const target = targets.get(to.key) ?? { name, lines: new Map<string, string>() };
      targets.set(to.key, target);
      const tripleKey = `${from.key}\n${relation}`;
      if (!target.lines.has(tripleKey)) {
        target.lines.set(tripleKey, `${from.text} -> ${relation} -> ${to.text}`);
      }
    }
  }
  for (const { name, lines } of targets.values()) {
    if (lines.size < 2) continue;
    const output = [...lines.values()].join("\n");
    yield { instruction: `List what bears on the concept "${name}".`, input: "", output };
  }
}

export function* generateTopicRecords(project: Project): Generator<AlpacaRecord> {
  for (const [topic, concepts] of groupConceptsByTopic(project)) {
    if (concepts.length < 2) continue;
    const names = concepts.map(({ name }) => name).sort(compareByCodePoint);
    const partCount = Math.ceil(names.length / CONCEPTS_PER_RECORD);
    for (let partIndex = 0; partIndex < partCount; partIndex++) {
      const numbering = partCount > 1 ? ` (part ${partIndex + 1} of ${partCount})` : "";
      const output = names.slice(partIndex * CONCEPTS_PER_RECORD, (partIndex + 1) * CONCEPTS_PER_RECORD).join(
        ", ",
      );
      yield { instruction: `List the concepts of the theme "${topic}"${numbering}.`, input: "", output };
    }
  }
}
