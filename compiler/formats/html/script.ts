/**
 * Builds the page script from the source text of the functions in `page/`, which the runtime returns with types
 * stripped. The script is therefore type-checked and needs no separate build step.
 *
 * Constraint: a module listed here may contain only exported function declarations, and may call only functions of
 * the listed modules.
 *
 * @module
 */

import * as phrase from "../../analysis/phrase.ts";
import * as normalization from "../../base/search_normalization.ts";
import * as urlHash from "./page/url_hash.ts";
import * as cards from "./page/cards.ts";
import * as dom from "./page/dom.ts";
import * as excerpts from "./page/excerpts.ts";
import * as lists from "./page/lists.ts";
import * as main from "./page/main.ts";
import * as hints from "./page/hints.ts";
import * as navigation from "./page/navigation.ts";
import * as pager from "./page/pager.ts";
import * as searchIndex from "./page/search_index.ts";
import * as texts from "./page/texts.ts";
import * as filters from "./page/filters.ts";

export function buildPageScript(): string {
  const functions = [
    normalization,
    phrase,
    urlHash,
    cards,
    dom,
    excerpts,
    lists,
    main,
    filters,
    texts,
    hints,
    navigation,
    pager,
    searchIndex,
  ]
    .flatMap(
      Object.values,
    );
  return `${functions.join("\n")}\n${main.initializePage.name}();`;
}
