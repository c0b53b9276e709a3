/**
 * Computes the display width of text in terminal cells.
 *
 * @module
 */

import { eastAsianWidth } from "get-east-asian-width";

export function getDisplayWidth(characters: readonly string[]): number {
  return characters.reduce((sum, character) => sum + getCharacterWidth(character), 0);
}

export function getCharacterWidth(character: string): number {
  if (character < "\u0300") return 1;
  return /[\p{Mn}\p{Me}\p{Cf}]/u.test(character) ? 0 : eastAsianWidth(character.codePointAt(0)!);
}
