import { formatEntryTitle, formatShortCitation } from "../../model/citation.ts";
import { takeCodePoints } from "../../model/field_values.ts";
import type { Project } from "../../model/project.ts";
import type { AlpacaRecord } from "./lines.ts";
import { formatInstruction, getAnswerTexts } from "./prompts.ts";

const MAX_TITLE_LENGTH = 60;

export function* generateSourceRecords(project: Project): Generator<AlpacaRecord> {
  for (const spec of project.template.getFields("SOURCE")) {
    if (spec.type !== "TEXT" && spec.type !== "MEMO" && spec.type !== "QUOTATION") continue;
    for (const source of project.sources.values()) {
      const output = getAnswerTexts(source, spec).join("\n\n");
      if (output === "") continue;
      const request = `Give the ${spec.name} of the source ${
        formatCitation(project, source.key) || source.name
      }.`;
      yield { instruction: formatInstruction(spec, request), input: "", output };
    }
  }
}

function formatCitation({ bibliography }: Project, key: string): string {
  const entry = bibliography?.getEntry(key);
  if (!entry) return "";
  const title = formatEntryTitle(entry);
  const isWithinLimit = takeCodePoints(title, MAX_TITLE_LENGTH) === title;
  const displayTitle = isWithinLimit ? title : `${takeCodePoints(title, MAX_TITLE_LENGTH - 3)}...`;
  return [formatShortCitation(entry), displayTitle && `"${displayTitle}"`].filter(Boolean).join(", ");
}
