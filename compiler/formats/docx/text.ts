/** Extracts the plain text of a Word document (`.docx`). */

import { SynesisError } from "../../base/errors.ts";
import { type Element, getChildElements, getLocalName, parseXmlRoot } from "../xml.ts";
import { assertTextSizeLimit, CorruptZipError, listZipEntries } from "../zip.ts";

/** Word for the web names the main part `document2.xml`. */
const MAIN_PART = /^word\/document\d*\.xml$/i;

const CHARACTERS_BY_TAG = new Map([
  ["tab", "\t"],
  ["ptab", "\t"],
  ["br", "\n"],
  ["cr", "\n"],
  ["noBreakHyphen", "\u2011"],
  ["softHyphen", "\u00ad"],
]);

/** Paragraph properties (which define tab stops), tracked deletions, phonetic guides and duplicate content. */
const SKIPPED_TAGS = new Set(["pPr", "del", "moveFrom", "rt", "Fallback"]);
const NOTE_TAGS = new Set(["commentReference", "footnoteReference", "endnoteReference"]);

/**
 * Returns one line for each paragraph of the body, table cells included, with tracked changes accepted.
 * Text boxes follow the body, so that they shift no position in it.
 */
export async function extractDocxText(bytes: Uint8Array, onSkippedNote?: () => void): Promise<string> {
  const containers = [parseXmlRoot(await readMainPart(bytes), "DOCX")];
  let text = "";
  const visitElement = (element: Element) => {
    for (const child of getChildElements(element)) {
      const tag = getLocalName(child);
      if (tag === "t") text += child.text;
      else if (tag === "txbxContent") containers.push(child);
      else if (NOTE_TAGS.has(tag)) onSkippedNote?.();
      else if (CHARACTERS_BY_TAG.has(tag)) text += CHARACTERS_BY_TAG.get(tag);
      else if (!SKIPPED_TAGS.has(tag)) visitElement(child);
      if (tag === "p") text += "\n";
    }
  };
  for (const container of containers) visitElement(container);
  return text;
}

async function readMainPart(bytes: Uint8Array): Promise<string> {
  try {
    const part = (await listZipEntries(bytes)).find(({ name }) => MAIN_PART.test(name));
    if (part) {
      assertTextSizeLimit(part.size);
      return new TextDecoder().decode(await part.read());
    }
  } catch (error) {
    if (!(error instanceof CorruptZipError)) throw error;
  }
  throw new SynesisError("invalid-file", {
    en: "The file is not a DOCX document: it has no readable word/document.xml",
    pt: "O arquivo não é um documento DOCX: não tem um word/document.xml legível",
  });
}
