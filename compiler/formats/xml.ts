/** XML parsing for REFI-QDA and DOCX. Elements are matched by local name, since tools use different namespaces. */

import { parseXml, XmlElement } from "@rgrove/parse-xml";
import { SynesisError } from "../base/errors.ts";

export type Element = XmlElement;

/** The parser ignores the DTD, so a reference to a custom entity is an error. */
export function parseXmlRoot(xml: string, formatName = "REFI-QDA"): Element {
  try {
    return parseXml(xml).root!;
  } catch (error) {
    if (error instanceof RangeError) {
      throw new SynesisError("invalid-file", {
        en: "The XML is nested too deeply",
        pt: "O XML tem aninhamento profundo demais",
      });
    }
    const reason = (error as Error).message.split("\n")[0];
    throw new SynesisError("invalid-file", {
      en: `The file is no well-formed ${formatName} XML: ${reason}`,
      pt: `O arquivo não é um XML ${formatName} bem formado: ${reason}`,
    });
  }
}

export function getLocalName(element: Element): string {
  return element.name.slice(element.name.indexOf(":") + 1);
}

export function getChildElements(element: Element): Element[] {
  return element.children.filter((node) => node instanceof XmlElement);
}

/** Returns the descendants of `element` that match `path`, a list of local names. */
export function findElements(element: Element, ...path: string[]): Element[] {
  let matches = [element];
  for (const tag of path) {
    const parents = matches;
    matches = [];
    for (const { children } of parents) {
      for (const child of children) {
        if (child instanceof XmlElement && getLocalName(child) === tag) matches.push(child);
      }
    }
  }
  return matches;
}

export function getAttribute(element: Element, name: string): string {
  return element.attributes[name]?.trim() ?? "";
}
