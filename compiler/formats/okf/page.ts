/**
 * Markdown formatters for OKF pages. Every `title`, `name` and `text` argument is escaped.
 *
 * @module
 */

import { dump } from "js-yaml";
import { escapeMarkdown } from "../../base/markdown_escape.ts";

/** `path` is relative to the root of the output directory and starts with `/`. */
export interface LinkTarget {
  readonly path: string;
  readonly title: string;
}

export interface Page extends LinkTarget {
  readonly type: string;
  /** `undefined` members are omitted. */
  readonly frontMatter: object;
  /** The Markdown blocks after the title. Empty strings are omitted. */
  readonly body: readonly string[];
}

/** Strings are quoted on one line, so that no YAML parser reads one as a date, a boolean or the closing `---`. */
const YAML_STYLE = {
  forceQuotes: true,
  quoteStyle: "double",
  lineWidth: -1,
  noRefs: true,
  skipInvalid: true,
} as const;

export function formatDocument(frontMatter: object | undefined, blocks: readonly string[]): string {
  const header = frontMatter ? `---\n${dump(frontMatter, YAML_STYLE)}---\n\n` : "";
  return `${header}${blocks.filter((block) => block !== "").join("\n\n")}\n`;
}

/** Returns `undefined` for an empty `list`, so that the front matter omits its member. */
export function omitIfEmpty<T>(list: readonly T[]): readonly T[] | undefined {
  return list.length > 0 ? list : undefined;
}

export function escapeInline(text: string): string {
  return escapeMarkdown(text.replaceAll("\n", " "));
}

export function formatHeading(level: number, title: string): string {
  return `${"#".repeat(level)} ${escapeInline(title)}`;
}

export function formatLink({ path, title }: LinkTarget): string {
  return `[${escapeInline(title)}](${path})`;
}

/** `entries` are Markdown. Their line breaks are preserved, and continuation lines are indented. */
export function formatList(entries: readonly string[]): string {
  return entries.map((entry) =>
    `- ${entry.split(/\n{2,}/).map((paragraph) => paragraph.replaceAll("\n", "  \n  ")).join("\n\n  ")}`
  ).join("\n");
}

export function formatLinkList(targets: readonly LinkTarget[]): string {
  return formatList(targets.map(formatLink));
}

/** Formats a list entry from a plain-text `name` and a `markdown` value. */
export function formatLabeledEntry(name: string, markdown: string): string {
  return `**${escapeInline(name)}:** ${markdown}`;
}

/** Returns "" if `content` is empty. */
export function formatSection(title: string, content: string): string {
  return content && `${formatHeading(2, title)}\n\n${content}`;
}
