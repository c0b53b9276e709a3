/** Accessors for the attributes and children that most REFI-QDA elements share. */

import { type Element, findElements, getAttribute } from "../xml.ts";

/** Returns the GUID in the attribute `name`, normalized to lower case without braces. */
export function getGuid(element: Element, name = "guid"): string {
  return getAttribute(element, name).toLowerCase().replace(/[{}]/g, "");
}

export function getTargetGuids(element: Element, ...path: string[]): string[] {
  // A codebook's `MemberCode` has `guid` where a project's has `targetGUID`.
  return findElements(element, ...path).map((reference) =>
    getGuid(reference, "targetGUID") || getGuid(reference)
  );
}

export function getElementDescription(element: Element): string {
  return findElements(element, "Description").map(({ text }) => text).join("\n").trim();
}
