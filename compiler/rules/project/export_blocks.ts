/**
 * Rules for the headers and properties of `EXPORT` blocks. They are warnings, because an invalid block
 * prevents only its own export.
 *
 * @module
 */

import { forEachDuplicate } from "../../base/collections.ts";
import { quoteList, quoteText } from "../../base/i18n.ts";
import { findClosestName } from "../../base/suggest.ts";
import { addToBlock } from "../../codegen/scaffold.ts";
import {
  EXPORT_FORMATS,
  type ExportBlock,
  type ExportFormat,
  FORMAT_PROPERTIES,
  getExportBlocks,
  type MapLine,
} from "../../model/export_blocks.ts";
import type { Project } from "../../model/project.ts";
import { findSetting } from "../../model/settings.ts";
import { isOneOf } from "../../syntax/keywords.ts";
import { toCaselessKey } from "../../syntax/names.ts";
import type { SpannedText } from "../../text/span.ts";
import { createInsertion } from "../../text/text_edit.ts";
import { createRemovalFix } from "../common.ts";
import { createFix, defineRule, type DiagnosticSink } from "../diagnostic.ts";
import { checkAlpacaBlock } from "./alpaca_maps.ts";
import { checkExportPaths } from "./export_paths.ts";
import { checkPropertyValue, hasValueFormat } from "./export_values.ts";
import { checkRelationMaps } from "./relation_maps.ts";
import { checkSettings, createSettingRules } from "./settings.ts";

const settingRuleSet = createSettingRules({ unknown: "E095", duplicate: "E097" }, "warning");

const FORMAT_ALIASES = new Map([["EXCEL", "XLS"], ["RDF", "SKOS"], ["TURTLE", "SKOS"], ["JSONL", "ALPACA"]]);

const unknownFormat = defineRule<SpannedText>({
  code: "E094",
  severity: "warning",
  en: ({ text }) => [
    text.toUpperCase() === "CNA"
      ? "The format `CNA` is planned but not yet available"
      : `An EXPORT block cannot have the format ${quoteText(text)}`,
    `Use one of ${quoteList(EXPORT_FORMATS)}.`,
  ],
  pt: ({ text }) => [
    text.toUpperCase() === "CNA"
      ? "O formato `CNA` está previsto, mas ainda não está disponível"
      : `Um bloco EXPORT não pode ter o formato ${quoteText(text)}`,
    `Use um destes: ${quoteList(EXPORT_FORMATS)}.`,
  ],
  getSuggestion: ({ text }) =>
    FORMAT_ALIASES.get(text.toUpperCase()) ?? findClosestName(text, EXPORT_FORMATS),
});

const OUTPUT_SUFFIXES: Record<ExportFormat, string> = {
  JSON: ".json",
  CSV: "-csv",
  XLS: ".xlsx",
  ALPACA: ".jsonl",
  OKF: "-okf",
  SKOS: ".ttl",
};

function formatExampleLine(property: string, { name, format }: ExportBlock): string {
  if (property === "LANGUAGE") return "LANGUAGE en";
  if (property === "NAMESPACE") return 'NAMESPACE "https://example.org/study/"';
  if (property === "REGISTRY") return 'REGISTRY "published.txt"';
  return `OUTPUT "out/${name?.text ?? "study"}${OUTPUT_SUFFIXES[format!]}"`;
}

const missingProperty = defineRule<{ block: ExportBlock; property: string }>({
  code: "E096",
  severity: "warning",
  en: ({ block, property }) => [
    `This export needs a value for ${quoteText(property)}`,
    `Write a line such as ${quoteText(formatExampleLine(property, block))}.`,
  ],
  pt: ({ block, property }) => [
    `Esta exportação precisa de um valor para ${quoteText(property)}`,
    `Escreva uma linha como ${quoteText(formatExampleLine(property, block))}.`,
  ],
  getFixes({ block, property }, { file }) {
    if (findSetting(block, property)) return [];
    const line = formatExampleLine(property, block);
    return [
      createFix(
        `Add ${quoteText(line)}`,
        `Acrescentar ${quoteText(line)}`,
        addToBlock(file, block.node, [line]),
      ),
    ];
  },
});

const ambiguousName = defineRule<{ block: ExportBlock; cause: "unnamed" | "duplicate" | "format" }>({
  code: "E098",
  severity: "warning",
  en: ({ block: { name, format }, cause }) => [
    {
      unnamed: `There are several ${format} exports, and this one has no name`,
      duplicate: `There is already an export named ${quoteText(name?.text ?? "")}`,
      format: `${quoteText(name?.text ?? "")} is a format, so it cannot name an export`,
    }[cause],
    "Give the block a name of its own, by which `synesis export` can select it.",
  ],
  pt: ({ block: { name, format }, cause }) => [
    {
      unnamed: `Há várias exportações ${format}, e esta não tem nome`,
      duplicate: `Já existe uma exportação chamada ${quoteText(name?.text ?? "")}`,
      format: `${quoteText(name?.text ?? "")} é um formato, por isso não pode ser o nome de uma exportação`,
    }[cause],
    "Dê ao bloco um nome próprio, pelo qual `synesis export` possa selecioná-lo.",
  ],
  getFixes({ block }, location, { manifest }) {
    const blockNumber = getExportBlocks(manifest!).indexOf(block) + 1;
    const suffix = block.name ? `_${blockNumber}` : ` ${block.format!.toLowerCase()}_${blockNumber}`;
    const name = quoteText((block.name?.text ?? "") + suffix.trim());
    return [
      createFix(
        `Name it ${name}`,
        `Chamá-la de ${name}`,
        createInsertion(location.file, location.end, suffix),
      ),
    ];
  },
});

const MAP_HELP = {
  en: "ALPACA maps fields, as in `MAP quote TO INPUT`, and SKOS maps relations, with `MAP RELATIONS`.",
  pt: "ALPACA mapeia campos, como em `MAP citacao TO INPUT`, e SKOS mapeia relações, com `MAP RELATIONS`.",
};

const unsupportedMap = defineRule<{ format: ExportFormat; map: MapLine }>({
  code: "E099",
  severity: "warning",
  en: ({ format, map }) => [`The format ${format} does not map ${map.kind}`, MAP_HELP.en],
  pt: ({ format, map }) => [
    `O formato ${format} não mapeia ${map.kind === "fields" ? "campos" : "relações"}`,
    MAP_HELP.pt,
  ],
  getFixes: (_, location) => [createRemovalFix(location)],
});

export function checkExportBlocks(project: Project, report: DiagnosticSink): void {
  const blocks = getExportBlocks(project.manifest!);
  if (blocks.length === 0) return;
  for (const block of blocks) {
    if (block.format) checkBlock(block, block.format, project, report);
    else report(unknownFormat, block.formatToken, block.formatToken);
  }
  checkNames(blocks, report);
  checkExportPaths(blocks.filter(({ format }) => format), project, report);
}

function checkBlock(
  block: ExportBlock,
  format: ExportFormat,
  project: Project,
  report: DiagnosticSink,
): void {
  const { required, optional, maps } = FORMAT_PROPERTIES[format];
  const allowed = [...required, ...optional];
  const context = { rules: settingRuleSet, owner: `EXPORT ${format}`, allowed, file: project.manifest!.file };
  for (const setting of checkSettings(block.settings, context, report)) {
    const { name, value, nameToken } = setting;
    if (hasValueFormat(name)) checkPropertyValue(setting, report);
    else if (!value && (name === "OUTPUT" || name === "REGISTRY")) {
      report(missingProperty, nameToken, { block, property: name });
    }
  }
  for (const property of required) {
    if (!findSetting(block, property)) report(missingProperty, block.header, { block, property });
  }

  for (const map of block.maps) if (map.kind !== maps) report(unsupportedMap, map.node, { format, map });
  if (!project.isUsable) return;
  if (maps === "relations") checkRelationMaps(block, project, report);
  if (maps === "fields") checkAlpacaBlock(block, project, report);
}

function checkNames(blocks: readonly ExportBlock[], report: DiagnosticSink): void {
  const blocksByFormat = Map.groupBy(blocks, ({ format }) => format);
  const namedBlocks: ExportBlock[] = [];
  for (const block of blocks) {
    const { name, format, header } = block;
    if (!name) {
      if (format && blocksByFormat.get(format)!.length > 1) {
        report(ambiguousName, header, { block, cause: "unnamed" });
      }
    } else if (isOneOf(EXPORT_FORMATS, name.text.toUpperCase())) {
      report(ambiguousName, name, { block, cause: "format" });
    } else namedBlocks.push(block);
  }
  forEachDuplicate(namedBlocks, ({ name }) => toCaselessKey(name!.text), (block) => {
    report(ambiguousName, block.name!, { block, cause: "duplicate" });
  });
}

export const RULES = [
  unknownFormat,
  missingProperty,
  ambiguousName,
  unsupportedMap,
  settingRuleSet.unknown,
  settingRuleSet.duplicate,
];
