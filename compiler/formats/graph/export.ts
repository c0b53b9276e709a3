/** Graph export: the weighted links between concepts, in the format selected by the extension of `target`. */

import { computeWeightedLinks, type WeightedLink } from "../../analysis/relations.ts";
import { SynesisError } from "../../base/errors.ts";
import { type LocalizedText, quoteList, quoteText } from "../../base/i18n.ts";
import { basename, getExtension } from "../../base/paths.ts";
import type { Export, ExportJob } from "../exporter.ts";
import { formatDotGraph } from "./dot.ts";
import { formatGraphMl } from "./graphml.ts";
import { formatMermaidGraph } from "./mermaid.ts";
import { NO_LINKS_MESSAGE } from "./nodes.ts";

interface GraphText {
  readonly text: string;
  readonly note?: LocalizedText;
}

type GraphFormatter = (links: readonly WeightedLink[], job: ExportJob) => GraphText | Promise<GraphText>;

const FORMATTERS = new Map<string, GraphFormatter>([
  [".svg", async (links, job) => (await import("./svg.ts")).formatSvgGraph(links, job)],
  [".dot", (links) => ({ text: formatDotGraph(links) })],
  [".gv", (links) => ({ text: formatDotGraph(links) })],
  [".graphml", (links) => ({ text: formatGraphMl(links) })],
  [".mmd", (links, { language }) => formatMermaidGraph(links, language)],
  [".mermaid", (links, { language }) => formatMermaidGraph(links, language)],
]);

export default async function exportGraph(job: ExportJob): Promise<Export> {
  const { project, target, where, minSources = 1 } = job;
  const formatGraph = FORMATTERS.get(getExtension(target));
  if (!formatGraph) {
    const [name, extensions] = [quoteText(basename(target)), quoteList(FORMATTERS.keys())];
    throw new SynesisError("invalid-argument", {
      en: `The name ${name} does not say which kind of graph to write. End it in one of ${extensions}`,
      pt:
        `O nome ${name} não diz que tipo de grafo escrever. Termine-o com uma destas extensões: ${extensions}`,
    });
  }
  if (!Number.isInteger(minSources) || minSources < 1) {
    throw new SynesisError("invalid-argument", (formatOption) => ({
      en: `\`${formatOption("minSources")}\` takes a whole number of at least 1`,
      pt: `\`${formatOption("minSources")}\` aceita um número inteiro a partir de 1`,
    }));
  }
  const items = where === undefined
    ? project.items
    : (await import("./select_items.ts")).selectItems(project, where);
  const links = computeWeightedLinks(project, items).filter(({ sourceCount }) => sourceCount >= minSources);
  const emptyNote = where === undefined && minSources === 1 ? NO_LINKS_MESSAGE : NO_MATCHES_MESSAGE;
  const { text, note = links.length === 0 ? emptyNote : undefined } = await formatGraph(links, job);
  return { files: new Map([[target, `${text}\n`]]), notes: note ? [note] : [] };
}

const NO_MATCHES_MESSAGE: LocalizedText = {
  en: "No link matches the selection, so the graph is empty",
  pt: "Nenhuma ligação atende à seleção, e o grafo está vazio",
};
