import type { Block } from "../../model/block.ts";
import type { Choice, FieldSpec } from "../../model/field_spec.ts";
import { resolveChoice } from "../../model/field_values.ts";
import type { Project } from "../../model/project.ts";
import { isLabelRole } from "../../model/roles.ts";
import type { AlpacaRecord } from "./lines.ts";
import { formatInstruction, getAnswerTexts } from "./prompts.ts";

const MAX_LEVEL_COUNT = 6;
const PLACEHOLDER_LABELS = ["undefined", "none", "n/a", "na", "not available"];

interface Question {
  readonly formatRequest: (concept: string) => string;
  readonly formatAnswer: (concept: Block) => string;
}

export function* generateConceptRecords({ template, codebook }: Project): Generator<AlpacaRecord> {
  for (const spec of template.getFields("ONTOLOGY")) {
    const question = createQuestion(spec);
    if (!question) continue;
    for (const concept of codebook.concepts.values()) {
      const instruction = formatInstruction(spec, question.formatRequest(`the concept "${concept.name}"`));
      yield { instruction, input: "", output: question.formatAnswer(concept) };
    }
  }
}

function createQuestion(spec: FieldSpec): Question | undefined {
  const createTextFormatter = (separator: string) => (concept: Block) =>
    getAnswerTexts(concept, spec).join(separator);
  const createChoiceFormatter = (formatChoice: (choice: Choice) => string) => (concept: Block) =>
    concept.getValues(spec.name).flatMap((value) => resolveChoice(value) ?? []).filter(isSubstantiveChoice)
      .map(
        formatChoice,
      ).join("; ");
  const options = spec.values.filter(isSubstantiveChoice);

  switch (spec.type) {
    case "TEXT":
      return {
        formatRequest: (concept) => `Define ${concept}.`,
        formatAnswer: createTextFormatter(isLabelRole(spec.role) ? "; " : "\n\n"),
      };
    case "TOPIC":
      return {
        formatRequest: (concept) => `Name the theme of ${concept}.`,
        formatAnswer: createTextFormatter("; "),
      };
    case "SCALE": {
      const range = spec.scale ? ` from ${spec.scale.min} to ${spec.scale.max}` : "";
      return {
        formatRequest: (concept) => `Score ${concept}${range}.`,
        formatAnswer: createTextFormatter("; "),
      };
    }
    case "ENUMERATED": {
      const classes = options.map(describeChoice).join("; ");
      return {
        formatRequest: (concept) => `Classify ${concept}. Classes: ${classes}`,
        formatAnswer: createChoiceFormatter(getChoiceLabel),
      };
    }
    case "ORDERED": {
      const levels = options.length > MAX_LEVEL_COUNT
        ? [...options.slice(0, 3).map(getChoiceLabel), "...", getChoiceLabel(options.at(-1)!)].join(", ")
        : options.map(describeChoice).join("; ");
      return {
        formatRequest: (concept) => `Give the level of ${concept}. Levels: ${levels}`,
        formatAnswer: createChoiceFormatter(describeChoice),
      };
    }
  }
}

/** Returns false for a placeholder choice such as `[0] Undefined`, which means that the value is undecided. */
function isSubstantiveChoice({ index, name }: Choice): boolean {
  return index !== 0 && !PLACEHOLDER_LABELS.includes(name.text.toLowerCase());
}

function getChoiceLabel({ name }: Choice): string {
  return name.text;
}

function describeChoice({ name, description }: Choice): string {
  return description ? `${name.text}: ${description}` : name.text;
}
