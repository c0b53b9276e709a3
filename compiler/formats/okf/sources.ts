import { escapeMarkdown } from "../../base/markdown_escape.ts";
import type { DecodedEntry } from "../../model/bibliography.ts";
import type { Block } from "../../model/block.ts";
import { formatFullCitation, getEntryLink } from "../../model/citation.ts";
import { formatItemId } from "../../model/corpus.ts";
import { type DataValue, formatDataValues } from "../../model/dataset.ts";
import type { Project } from "../../model/project.ts";
import { buildFieldData, formatFieldEntries } from "./fields.ts";
import { escapeInline, formatHeading, formatLabeledEntry, formatList, type Page } from "./page.ts";
import { formatItemAnchor, type Site } from "./site.ts";

export function buildSourcePage(source: Block, site: Site): Page {
  const { project } = site;
  const entry = project.bibliography?.getEntry(source.key);
  const externalFields = getExternalFields(source, project);
  const items = project.getSourceItems(source.key).map((item, index) => {
    const corpusItem = { item, source, position: index + 1 };
    const anchor = `<a id="${formatItemAnchor(corpusItem)}"></a>`;
    return [anchor, formatHeading(2, formatItemId(corpusItem)), formatList(formatFieldEntries(item, site))]
      .join(
        "\n\n",
      );
  });
  return {
    ...site.sources.get(source)!,
    type: "Source",
    frontMatter: {
      resource: entry && getResourceUrl(entry),
      synesis: {
        bibref: `@${source.name}`,
        fields: Object.fromEntries([
          ...buildFieldData(source),
          ...externalFields.map(([name, value]) => [name, [convertExternalValue(value)]]),
        ]),
        bibliography: entry ? { ...Object.fromEntries(entry.fields), ENTRYTYPE: entry.type } : {},
      },
    },
    body: [
      entry ? escapeInline(formatFullCitation(entry)) : "",
      formatList([
        ...formatFieldEntries(source, site),
        ...externalFields.map(([name, value]) =>
          formatLabeledEntry(name, escapeMarkdown(formatDataValues(value).join("; ")))
        ),
      ]),
      ...items,
    ],
  };
}

/** Returns the bibliography and dataset values of the fields that the `source` block does not set. */
function getExternalFields(source: Block, project: Project): [name: string, value: DataValue][] {
  return project.template.getFields("SOURCE").flatMap((spec) => {
    const value = source.getValues(spec.name).length > 0
      ? undefined
      : project.getExternalValue(source.key, spec);
    return value === undefined ? [] : [[spec.name, value]];
  });
}

/** Arrays, numbers and booleans keep their TOML types. Any other value becomes a string. */
function convertExternalValue(value: DataValue): unknown {
  if (Array.isArray(value)) return value.map(convertExternalValue);
  return typeof value === "number" || typeof value === "boolean" ? value : formatDataValues(value).join("");
}

/** Returns only an HTTP(S) URL, since a viewer may render it as a link. */
function getResourceUrl(entry: DecodedEntry): string | undefined {
  const rawLink = getEntryLink(entry);
  if (!/^doi:/i.test(rawLink)) return /^https?:\/\//i.test(rawLink) ? rawLink : undefined;
  return `https://doi.org/${rawLink.slice("doi:".length).split("/").map(encodeURIComponent).join("/")}`;
}
