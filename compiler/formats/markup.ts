import { escapeUTF8 } from "entities/escape";

/** Safe HTML. Only this module constructs it, so all other content is escaped before it is inserted into the page. */
class Markup {
  constructor(readonly html: string) {}
}

export type { Markup };

export type Content = Markup | string | number | false | undefined | readonly Content[];

/** A template tag that escapes every value except `Markup`. Attribute values must be double-quoted. */
export function markup(parts: TemplateStringsArray, ...values: Content[]): Markup {
  let html = parts[0];
  values.forEach((value, index) => html += toHtml(value) + parts[index + 1]);
  return new Markup(html);
}

function toHtml(content: Content): string {
  if (typeof content === "string") return escapeUTF8(content);
  if (typeof content === "number") return String(content);
  if (content instanceof Markup) return content.html;
  return content ? content.map(toHtml).join("") : "";
}

/** Renders a code name with a line-break opportunity after each underscore. */
export function renderBreakableName(name: string): Markup {
  return new Markup(toHtml(name).replaceAll("_", "_<wbr>"));
}
