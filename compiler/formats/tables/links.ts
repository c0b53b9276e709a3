import { getSourceCellText, takeCodePoints } from "../../model/field_values.ts";
import type { Linkage, LinkEnd } from "../../model/links.ts";
import { formatQualifiedBibref } from "../links.ts";
import { createColumns, type Table } from "./table.ts";

const MAX_LABEL_LENGTH = 200;

/** Lists edges, then orphans. `withLabels` adds a column that identifies the source at each end. */
export function buildLinksTable({ links }: Linkage, { withLabels }: { withLabels: boolean }): Table {
  const suffixes = withLabels ? ["member", "bibref", "label"] : ["member", "bibref"];
  const buildEndCells = (end: LinkEnd | undefined) =>
    (end ? [end.member.alias, formatQualifiedBibref(end), formatEndLabel(end)] : ["(orphan)", "", ""]).slice(
      0,
      suffixes.length,
    );
  const headers = ["from", "to"].flatMap((side) => suffixes.map((suffix) => `${side}_${suffix}`));
  const rows = [...links.filter(({ to }) => to), ...links.filter(({ to }) => !to)]
    .map(({ entity, value, from, to }) => [entity, value, ...buildEndCells(from), ...buildEndCells(to)]);
  return { name: "links", columns: createColumns(["entity", "value", ...headers]), rows };
}

function formatEndLabel({ member: { project }, source }: LinkEnd): string {
  const spec = project.template.getFields("SOURCE")
    .find(({ type, identifies, refersTo }) => type === "TEXT" && !identifies && !refersTo);
  return spec ? takeCodePoints(getSourceCellText(project, source, spec.name), MAX_LABEL_LENGTH) : "";
}
