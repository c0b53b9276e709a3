import type { Language, LocalizedText } from "../../compiler/base/mod.ts";
import enAnnotations from "./en/annotations.syn" with { type: "text" };
import enOntology from "./en/ontology.syno" with { type: "text" };
import enProject from "./en/project.synp" with { type: "text" };
import enReferences from "./en/references.bib" with { type: "text" };
import enTemplate from "./en/template.synt" with { type: "text" };
import enTranscript1 from "./en/transcripts/participant01.txt" with { type: "text" };
import enTranscript2 from "./en/transcripts/participant02.txt" with { type: "text" };
import ptAnnotations from "./pt/annotations.syn" with { type: "text" };
import ptOntology from "./pt/ontology.syno" with { type: "text" };
import ptProject from "./pt/project.synp" with { type: "text" };
import ptReferences from "./pt/references.bib" with { type: "text" };
import ptTemplate from "./pt/template.synt" with { type: "text" };
import ptTranscript1 from "./pt/transcripts/participante01.txt" with { type: "text" };
import ptTranscript2 from "./pt/transcripts/participante02.txt" with { type: "text" };

/** The project that `init` writes, by file name. */
export const STARTER_FILES: Record<string, LocalizedText> = {
  "project.synp": { en: enProject, pt: ptProject },
  "template.synt": { en: enTemplate, pt: ptTemplate },
  "references.bib": { en: enReferences, pt: ptReferences },
  "annotations.syn": { en: enAnnotations, pt: ptAnnotations },
  "ontology.syno": { en: enOntology, pt: ptOntology },
};

/** The transcripts that the starter `annotations.syn` quotes, by source key. */
export const STARTER_TRANSCRIPTS: Record<Language, Record<string, string>> = {
  en: { participant01: enTranscript1, participant02: enTranscript2 },
  pt: { participante01: ptTranscript1, participante02: ptTranscript2 },
};
