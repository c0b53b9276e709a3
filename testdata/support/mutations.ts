/**
 * Seeded random edits of Synesis text, for property tests. `FUZZ_RUNS` overrides the run count.
 *
 * @module
 */

import fc from "npm:fast-check@4.3.0";

export { fc };

export const getFuzzParameters = (defaultRunCount: number) => ({
  seed: 2027,
  numRuns: Number(Deno.env.get("FUZZ_RUNS") ?? defaultRunCount),
});

const FRAGMENTS = [
  ...[
    "\n",
    "\r\n",
    "\r",
    "\n\n",
    " ",
    "    ",
    "\t",
    "\u00a0",
    "\u200b",
    "\u2028",
    "#",
    " # note",
    ":",
    ",",
    "->",
    " → ",
    "@",
    '"',
  ],
  ...[
    "😀",
    "é",
    "e\u0301",
    "x",
    "7",
    "__proto__",
    "<TODO>",
    "[",
    "{",
    "}",
    "Trust",
    "Care",
    "ENABLES",
    "END",
    "ITEM",
    "FIELDS",
  ],
  ...[
    "END ITEM\n",
    "\nITEM @a\n",
    "\nSOURCE @b\n",
    "END SOURCE\n",
    "\nONTOLOGY Care\n",
    "END ONTOLOGY\n",
    "\n    code: ",
  ],
  ...[
    "\nFIELD ",
    " TYPE CODE",
    "\nEND FIELD\n",
    "\nVALUES\n",
    "\nGUIDELINES\n",
    "\nROLE USE\n",
    "\nINCLUDE ONTOLOGY ",
    "\nMAP ",
  ],
  ...[
    "\nEXPORT SKOS\n",
    "\nPHASE ONTOLOGY p\n",
    "\nQUESTIONS\n",
    "\nMETADATA\n",
    "\nDESCRIPTION\n",
    "\nARITY ",
    "\nFORMAT ",
  ],
];

export const mutation = fc.record({
  file: fc.nat(),
  offset: fc.noBias(fc.nat()),
  removed: fc.oneof(fc.constant(0), fc.nat(4), fc.nat(60)),
  inserted: fc.array(fc.constantFrom(...FRAGMENTS), { maxLength: 3 }).map((fragments) => fragments.join("")),
});

export function applyTextMutation(
  text: string,
  { offset, removed, inserted }: { offset: number; removed: number; inserted: string },
) {
  const start = offset % (text.length + 1);
  return (text.slice(0, start) + inserted + text.slice(start + removed)).toWellFormed();
}

/** Fixture text of a valid project that covers the main language features. */
export const STUDY = `
-- refs.bib --
@book{ana, author = {Lima, A.}, title = {Shared Ground}, year = 2021}
@book{bia, title = "Tools"}
-- a.syn --
# First visit
SOURCE @ana
    place: Porto
END SOURCE

ITEM @ana
    quote: We lend tools
        to people we know.

        Mostly.
    code: Trust, Sharing # check
    chain: Trust -> ENABLES -> Sharing
    effort: 2
END ITEM

ITEM @ana
    memo:
        Below its name.
    path: Sharing -> Trust
    season: Spring
    mood: 4
END ITEM
-- b.syn --
SOURCE @bia
END SOURCE
ITEM @bia
    code: Sharing
    day: 2021-03-01
END ITEM
-- c.syno --
ONTOLOGY Trust
    description: Relying on others.
    topic: Social
END ONTOLOGY

ONTOLOGY Sharing
    description: Lending things.
    parent: Sharing -> Trust
END ONTOLOGY
`;
