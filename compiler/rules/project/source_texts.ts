/**
 * Transcripts and `source_text` names that verify nothing.
 *
 * @module
 */

import { quoteText } from "../../base/i18n.ts";
import { findClosestName } from "../../base/suggest.ts";
import type { Project } from "../../model/project.ts";
import { getTranscriptKey } from "../../model/transcripts.ts";
import { type Location, TextFile } from "../../text/text_file.ts";
import type { FileReadError } from "../../vfs/read_text.ts";
import { defineRule, type DiagnosticSink, type Rule } from "../diagnostic.ts";
import { READ_ERROR_MESSAGES } from "./includes.ts";

/** How many sources are compared with the name of a transcript. */
const MAX_SUGGESTION_COUNT = 1000;

const transcriptWithoutSource = defineRule<{ key: string; closestKey: string | undefined }>({
  code: "X061",
  severity: "warning",
  en: ({ key, closestKey }) => [
    `This transcript has no SOURCE ${quoteText(`@${key}`)}`,
    `Add that block, or name the file after its source${
      closestKey ? `, such as ${quoteText(`${closestKey}.txt`)}` : ""
    }.`,
  ],
  pt: ({ key, closestKey }) => [
    `Esta transcrição não tem um SOURCE ${quoteText(`@${key}`)}`,
    `Acrescente esse bloco, ou dê ao arquivo o nome da sua fonte${
      closestKey ? `, como ${quoteText(`${closestKey}.txt`)}` : ""
    }.`,
  ],
});

const unreadableTranscript = defineRule<FileReadError>({
  code: "X061",
  severity: "warning",
  en: (
    { cause },
  ) => [
    `No quotation is verified against this transcript, which ${READ_ERROR_MESSAGES[cause].en[0]}`,
    READ_ERROR_MESSAGES[cause].en[1],
  ],
  pt: (
    { cause },
  ) => [
    `Nenhuma citação é verificada nesta transcrição, que ${READ_ERROR_MESSAGES[cause].pt[0]}`,
    READ_ERROR_MESSAGES[cause].pt[1],
  ],
});

const unknownSourceText = defineRule<{ name: string }>({
  code: "X062",
  severity: "warning",
  en: ({ name }) => [
    `No source has a field ${quoteText(name)}, so no quotation is verified against it`,
    "Name a SOURCE field of the template, or a field of the BibTeX entries such as `abstract`.",
  ],
  pt: ({ name }) => [
    `Nenhuma fonte tem o campo ${quoteText(name)}, então nenhuma citação é verificada nele`,
    "Indique um campo de SOURCE do template, ou um campo das entradas BibTeX, como `abstract`.",
  ],
});

export const RULES: readonly Rule[] = [transcriptWithoutSource, unreadableTranscript, unknownSourceText];

export function checkSourceTexts(project: Project, report: DiagnosticSink<Location>): void {
  const { transcripts, sources, sourceTextFields, template, bibliography, manifest } = project;
  const findUnmatchedNames = () =>
    sources.entries().filter(([key]) => !transcripts.paths.has(key)).map(([, { name }]) => name);
  const reportReadError = (error: FileReadError) =>
    report(unreadableTranscript, { file: error.file, start: error.offset, end: error.offset }, error);
  if (transcripts.directoryError) reportReadError(transcripts.directoryError);
  for (const [key, path] of transcripts.paths) {
    if (!sources.has(key)) {
      const name = getTranscriptKey(path);
      const args = {
        key: name,
        closestKey: findClosestName(name, findUnmatchedNames().take(MAX_SUGGESTION_COUNT).toArray()),
      };
      report(transcriptWithoutSource, { file: new TextFile(path, ""), start: 0, end: 0 }, args);
    } else if (project.annotationFiles.some(({ firstItems }) => firstItems.has(key))) {
      const content = transcripts.read(key)!;
      if (!(content instanceof TextFile)) reportReadError(content);
    }
  }
  for (const name of sourceTextFields) {
    if (template.getField(name)?.scope === "SOURCE") continue;
    if (sources.keys().some((key) => bibliography?.getEntry(key)?.getField(name.toLowerCase()))) continue;
    const declaration = project.options.sourceTextFields ? undefined : manifest!.sourceText;
    report(unknownSourceText, manifest!.file.toLocation(declaration ?? manifest!.header), { name });
  }
}
