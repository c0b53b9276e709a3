import { dirname, join } from "node:path";
import { generateInterviewStudy } from "./interviews.ts";
import { generateRecordStudy } from "./records.ts";
import { generateFromShape } from "./shapes.ts";
import { generateTranscribedStudy } from "./transcripts.ts";

export const GENERATORS = {
  "five-files": () => generateFromShape({}),
  "interviews": () => generateInterviewStudy(60),
  "interviews-x10": () => generateInterviewStudy(600),
  "transcripts": () => generateTranscribedStudy(60),
  "transcripts-x10": () => generateTranscribedStudy(600),
  "wrong-quotations": () => generateTranscribedStudy(60, true),
  "500-records": () => generateRecordStudy(500),
  "5000-files": () => generateFromShape({ fileCount: 5000, itemsPerFile: 2, conceptCount: 300 }),
  "1.4-mb-file": () => generateFromShape({ itemsPerFile: 4500, conceptCount: 300 }),
  "14-mb-file": () => generateFromShape({ itemsPerFile: 45_000, conceptCount: 300 }),
  "20000-concepts": () => generateFromShape({ itemsPerFile: 2000, conceptCount: 20_000 }),
  "10-mb-bib": () => generateFromShape({ uncitedEntryCount: 4150 }),
  "undefined-codes": () =>
    generateFromShape({
      itemsPerFile: 50_000,
      sentencesPerQuote: 1,
      conceptCount: 5000,
      undefinedCodeCount: 5000,
    }),
  "error-on-every-line": () =>
    generateFromShape({ itemsPerFile: 10_000, sentencesPerQuote: 1, hasErrors: true }),
  "5-mb-line": () => generateFromShape({ itemsPerFile: 1, sentencesPerQuote: 66_500 }),
};

export type GeneratedProjectName = keyof typeof GENERATORS;

/** Writes the project into `parent/name`, and returns that directory. */
export function generateProject(name: GeneratedProjectName, parent: string): string {
  for (const [file, text] of GENERATORS[name]()) {
    const path = join(parent, name, file);
    Deno.mkdirSync(dirname(path), { recursive: true });
    Deno.writeTextFileSync(path, text);
  }
  return join(parent, name);
}
