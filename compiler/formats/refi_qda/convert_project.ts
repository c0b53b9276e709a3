import type { Language } from "../../base/i18n.ts";
import { collapseWhitespace } from "../../base/strings.ts";
import { printSection } from "../../codegen/printer.ts";
import { toFileStem, toIdentifier } from "../../import/names.ts";
import type { ProjectBuilder } from "../../import/project_builder.ts";
import { TemplateBuilder } from "../../import/template_builder.ts";
import { convertCodes, convertLinks } from "./convert_codes.ts";
import { convertSources } from "./convert_sources.ts";
import { ImportNames } from "./import_names.ts";
import type { LossReport } from "./loss_report.ts";
import { NAMES_FILE } from "./name_registry.ts";
import { type RefiProject, TEMPLATE_NOTE } from "./refi_project.ts";

const LINK_DESCRIPTION = {
  en: "How the code is related to another",
  pt: "Como o código se relaciona com outro",
};

/** `fallbackName` is used if `refiProject` has no name, as in a codebook. */
export function convertProject(
  refiProject: RefiProject,
  fallbackName: string,
  language: Language,
  lossReport: LossReport,
): ProjectBuilder {
  const template = new TemplateBuilder(
    language,
    refiProject.notes.find((note) => note.name === TEMPLATE_NOTE)?.text,
  );
  // Defines the fields that further coding requires, even if the archive has no codings.
  if (!template.isEmbedded) {
    for (const purpose of ["excerpt", "code", "memo", "description"] as const) {
      template.ensureDefaultField(purpose);
    }
  }
  const names = new ImportNames(refiProject.notes);
  for (const user of refiProject.users) {
    names.recordEntry({ kind: "user", key: collapseWhitespace(user.name), ...user });
  }
  const concepts = convertCodes(refiProject, template, names);
  const sources = convertSources(refiProject.sources, {
    template,
    concepts,
    names,
    projectName: refiProject.name,
    lossReport,
  });
  convertLinks(
    refiProject.links,
    concepts,
    [...concepts.values(), ...sources.flatMap(({ items }) => items)],
    names,
    (relations) => {
      return template.addDefinition(
        "link",
        "ONTOLOGY",
        "CHAIN",
        LINK_DESCRIPTION[language],
        printSection("RELATIONS", relations),
      );
    },
  );
  // An ONTOLOGY block is an error if the template has no ONTOLOGY field.
  if (concepts.size > 0 && !template.definitions.some(({ scope }) => scope === "ONTOLOGY")) {
    template.ensureDefaultField("code_memo");
  }
  return {
    name: toIdentifier(
      toFileStem(refiProject.name.replace(/\.qda$/, "") || fallbackName, "study"),
      "study",
    ),
    description: refiProject.description,
    template,
    concepts: [...concepts.values()],
    sources,
    notes: names.otherNotes,
    extraFiles: new Map(names.originalNames.size > 0 ? [[NAMES_FILE, names.originalNames.serialize()]] : []),
  };
}
