/**
 * The Open Knowledge Format 0.2: a tree of linked Markdown pages with YAML front matter.
 *
 * @module
 */

import { SynesisError } from "../../base/errors.ts";
import { quoteText } from "../../base/i18n.ts";
import { escapeMarkdown } from "../../base/markdown_escape.ts";
import { basename, join } from "../../base/paths.ts";
import { VERSION } from "../../base/version.ts";
import { getOmissionWarnings } from "../../model/corpus.ts";
import type { FileSystem } from "../../vfs/file_system.ts";
import type { Export, ExportJob } from "../exporter.ts";
import { buildCodebookPage } from "./codebook.ts";
import { buildCodePages, buildConceptPages, buildTopicPage } from "./concepts.ts";
import { formatDocument, formatHeading, formatLinkList, type LinkTarget, type Page } from "./page.ts";
import { Site } from "./site.ts";
import { buildSourcePage } from "./sources.ts";

export default function exportOkf({ project, target, generatedAt }: ExportJob): Export {
  assertEmptyDirectory(project.fileSystem, target);
  const site = new Site(project);
  const generated = { by: `synesis/${VERSION}`, at: generatedAt };
  const files = new Map<string, string>();
  const addPages = (pages: readonly Page[]) => {
    for (const { path, title, type, frontMatter, body } of pages) {
      files.set(
        join(target, path),
        formatDocument({ type, title, ...frontMatter, generated }, [formatHeading(1, title), ...body]),
      );
    }
  };
  /** Returns the link target of the index page of `directory`. If `entries` is empty, adds no page. */
  const addIndex = (directory: string, title: string, entries: readonly LinkTarget[]): LinkTarget[] => {
    if (entries.length === 0) return [];
    const path = `${directory}/index.md`;
    files.set(
      join(target, path),
      formatDocument(undefined, [formatHeading(1, title), formatLinkList(entries)]),
    );
    return [{ path, title }];
  };
  const addDirectory = (directory: string, title: string, pages: readonly Page[]) => {
    addPages(pages);
    return addIndex(directory, title, pages);
  };

  const codebook = buildCodebookPage(project);
  addPages([codebook]);
  const topicFields = site.topicFields.flatMap(({ field, directory, topics }) =>
    addDirectory(directory, field, [...topics.values()].map((topic) => buildTopicPage(field, topic)))
  );
  const contents = [
    codebook,
    ...addDirectory("/concepts", "Concepts", buildConceptPages(site)),
    ...addDirectory("/codes", "Codes without a definition", buildCodePages(site)),
    ...addDirectory(
      "/sources",
      "Sources",
      [...project.sources.values()].map((source) => buildSourcePage(source, site)),
    ),
    ...addIndex("/topics", "Topics", topicFields),
  ];
  const { name, description = "" } = project.manifest!;
  files.set(
    join(target, "index.md"),
    formatDocument({ okf_version: "0.2" }, [
      formatHeading(1, name),
      escapeMarkdown(description),
      formatLinkList(contents),
    ]),
  );
  return { files, notes: getOmissionWarnings(project) };
}

/** Previously exported pages are indistinguishable from the user's notes, so no file is overwritten or removed. */
function assertEmptyDirectory(fileSystem: FileSystem, directory: string): void {
  if (!fileSystem.listDirectory(directory)?.length) return;
  const name = quoteText(basename(directory));
  throw new SynesisError("write-rejected", {
    en:
      `The folder ${name} is not empty. OKF is written only into a new or empty one: remove it, or choose another.`,
    pt:
      `A pasta ${name} não está vazia. O OKF só é gravado em uma pasta nova ou vazia: remova-a ou escolha outra.`,
  });
}
