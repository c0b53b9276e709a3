import type { Block } from "../../model/block.ts";
import { getCorpus } from "../../model/corpus.ts";
import type { FieldSpec } from "../../model/field_spec.ts";
import { getValueTexts } from "../../model/field_values.ts";
import type { Project } from "../../model/project.ts";
import type { Template } from "../../model/template.ts";
import type { FieldType } from "../../syntax/keywords.ts";
import type { AlpacaRecord } from "./lines.ts";
import { formatInstruction, getAnswerTexts } from "./prompts.ts";

type RecordBuilder = (item: Block) => AlpacaRecord[];

const INTERPRET_REQUEST = "Interpret the passage below.";

export function* generateItemRecords(project: Project): Generator<AlpacaRecord> {
  for (const spec of project.template.getFields("ITEM")) {
    const buildRecords = createRecordBuilder(spec, project.template);
    if (!buildRecords) continue;
    for (const { item } of getCorpus(project)) yield* buildRecords(item);
  }
}

function createRecordBuilder(spec: FieldSpec, template: Template): RecordBuilder | undefined {
  const quotation = template.getFields("ITEM").find(({ type }) => type === "QUOTATION");
  const memos = findBundledFields(spec, "MEMO", template);
  const createPassageBuilder = (request: string, getOutputs: (item: Block) => string[]): RecordBuilder => {
    const instruction = formatInstruction(spec, request);
    return (item) => {
      const input = quotation ? getAnswerTexts(item, quotation).join("; ") : "";
      return getOutputs(item).map((output) => ({ instruction, input, output }));
    };
  };

  switch (spec.type) {
    case "QUOTATION":
      return (item) =>
        memos.flatMap((memo) => {
          const [instruction, outputs] = [
            formatInstruction(memo, INTERPRET_REQUEST),
            getOccurrenceTexts(item, memo),
          ];
          return getOccurrenceTexts(item, spec).map((input, index) => ({
            instruction,
            input,
            output: outputs[index] ?? "",
          }));
        });
    case "CHAIN": {
      const kind = spec.relations.size > 0 ? "causal relation" : "relation";
      return createPassageBuilder(`State the ${kind} that the passage below shows.`, (item) => {
        const comments = memos.map((memo) => getOccurrenceTexts(item, memo));
        return getOccurrenceTexts(item, spec).map((chain, index) =>
          chain && [chain, ...comments.map((texts) => texts[index])].filter(Boolean).join(". ")
        );
      });
    }
    case "MEMO":
      if (
        findBundledFields(spec, "QUOTATION", template).length +
            findBundledFields(spec, "CHAIN", template).length > 0
      ) return;
      return createPassageBuilder(INTERPRET_REQUEST, (item) => getAnswerTexts(item, spec));
    case "CODE":
      return createPassageBuilder("List the concepts that apply to the passage below.", (item) => [
        getAnswerTexts(item, spec).join(", "),
      ]);
  }
}

/** Returns the ITEM fields of `type` that share a bundle with `spec`. */
function findBundledFields(spec: FieldSpec, type: FieldType, template: Template): FieldSpec[] {
  const bundles = template.requirements.ITEM.bundles.filter(({ members }) => members.includes(spec.name));
  return template.getFields("ITEM").filter((other) =>
    other.type === type && bundles.some(({ members }) => members.includes(other.name))
  );
}

/** Returns one text per occurrence, so that indexes align across bundle members. A `<TODO>` yields "". */
function getOccurrenceTexts(item: Block, { name }: FieldSpec): string[] {
  return item.getValues(name).map((value) => value.form === "placeholder" ? "" : getValueTexts(value)[0]);
}
