/**
 * Alpaca JSONL: the coding as instructions and answers, for training a language model.
 *
 * @module
 */

import { getOmissionWarnings } from "../../model/corpus.ts";
import type { Project } from "../../model/project.ts";
import type { Export, ExportJob } from "../exporter.ts";
import { generateConceptRecords } from "./concepts.ts";
import { generateItemRecords } from "./items.ts";
import { type AlpacaRecord, serializeAlpacaRecords } from "./lines.ts";
import { generateSourceRecords } from "./sources.ts";
import { generateInfluenceRecords, generateTopicRecords } from "./summaries.ts";

export default function exportAlpaca({ project, target }: ExportJob): Export {
  return {
    files: new Map([[target, serializeAlpacaRecords(generateRecords(project))]]),
    notes: getOmissionWarnings(project),
  };
}

function* generateRecords(project: Project): Generator<AlpacaRecord> {
  for (
    const generateGroup of [
      generateItemRecords,
      generateConceptRecords,
      generateSourceRecords,
      generateInfluenceRecords,
      generateTopicRecords,
    ]
  ) {
    yield* generateGroup(project);
  }
}
