import { findPhraseSpans } from "../../../analysis/phrase.ts";
import type { Excerpt, Note, PageData } from "../page_data.ts";
import { type Child, createElement, isolateDirection } from "./dom.ts";
import { formatUrlHash } from "./url_hash.ts";

/** The codes and normalized phrases to highlight in each excerpt. */
export interface Highlights {
  readonly codes: ReadonlySet<number>;
  readonly textPhrase?: string;
  readonly notePhrase?: string;
  readonly chainPhrase?: string;
}

/** `textHref` is the URL hash of its passage in a source text. */
export function renderCard(
  data: PageData,
  [source, text, codes, notes]: Excerpt,
  highlights: Highlights,
  textHref?: string,
): HTMLElement {
  const { name, citation } = data.sources[source];
  // A value of a repeated bundle is rendered in the description list, next to the rest of its occurrence.
  const isTag = ([field, , occurrence]: Note) =>
    data.fields[field].displayStyle === "tag" && occurrence === undefined;
  const chips = codes.map((code) =>
    createElement("a", {
      href: formatUrlHash(data.namedFilters, [["code", code]]),
      class: highlights.codes.has(code) ? "chip highlighted" : "chip",
      dir: "auto",
    }, [
      data.codes[code].name,
    ])
  );
  const tags = notes.filter(isTag).map(([field, value]) =>
    createElement("span", { class: "tag" }, [
      `${isolateDirection(data.fields[field].name)}: `,
      createElement("b", { dir: "auto" }, highlightPhrase(value, highlights.notePhrase)),
    ])
  );
  const details = notes.filter((note) => !isTag(note)).flatMap(([field, value]) => {
    const { name, displayStyle } = data.fields[field];
    const phrase = (displayStyle === "coding" && highlights.chainPhrase) || highlights.notePhrase;
    return [
      createElement("dt", { dir: "auto" }, [name]),
      createElement(
        "dd",
        {
          class: displayStyle === "tag" ? "text" : displayStyle,
          dir: displayStyle === "coding" ? "ltr" : "auto",
        },
        highlightPhrase(value, phrase),
      ),
    ];
  });
  return createElement("li", {}, [
    createElement("p", { class: "origin" }, [
      createElement("a", { href: formatUrlHash(data.namedFilters, [["source", source]]), dir: "auto" }, [
        name,
      ]),
      createElement("span", { class: "citation", dir: "auto" }, [citation]),
      textHref && createElement("a", { class: "text-link", href: textHref }, [data.messages.showInText]),
    ]),
    text && createElement("blockquote", { dir: "auto" }, highlightPhrase(text, highlights.textPhrase)),
    createElement("p", { class: "chips" }, [...chips, ...tags]),
    details.length > 0 && createElement("dl", {}, details),
  ]);
}

export function highlightPhrase(text: string, normalizedPhrase = ""): Child[] {
  const children: Child[] = [];
  let offset = 0;
  for (const { start, end } of findPhraseSpans(text, normalizedPhrase)) {
    children.push(text.slice(offset, start), createElement("mark", {}, [text.slice(start, end)]));
    offset = end;
  }
  return [...children, text.slice(offset)];
}
