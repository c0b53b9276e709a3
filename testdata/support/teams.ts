/**
 * A small project that two coders edit, for the tests of merging and comparing.
 *
 * @module
 */

import { mergeText } from "../../compiler/merge/merge_text.ts";
import { Template } from "../../compiler/model/template.ts";
import { TextFile } from "../../compiler/text/text_file.ts";

const TEMPLATE_TEXT = `ITEM FIELDS
    REQUIRED quote
    OPTIONAL code, coder, memo, mood
    OPTIONAL BUNDLE chain, sign
END ITEM FIELDS
ONTOLOGY FIELDS
    OPTIONAL description, topic, broader
END ONTOLOGY FIELDS
FIELD quote TYPE QUOTATION SCOPE ITEM END FIELD
FIELD code TYPE CODE SCOPE ITEM END FIELD
FIELD coder TYPE TEXT SCOPE ITEM END FIELD
FIELD memo TYPE MEMO SCOPE ITEM END FIELD
FIELD mood TYPE SCALE SCOPE ITEM FORMAT [1..5] END FIELD
FIELD chain TYPE CHAIN SCOPE ITEM ARITY >= 2 END FIELD
FIELD sign TYPE ENUMERATED
    SCOPE ITEM
    VALUES
        Positive: raises
        Negative: lowers
    END VALUES
END FIELD
FIELD description TYPE TEXT SCOPE ONTOLOGY END FIELD
FIELD topic TYPE TOPIC SCOPE ONTOLOGY END FIELD
FIELD broader TYPE CODE SCOPE ONTOLOGY ROLE HIERARCHY KIND END FIELD
`;

export const TEAM_TEMPLATE = new Template(new TextFile("t.synt", TEMPLATE_TEXT));

export function formatBlock(header: string, ...lines: string[]): string {
  return `${header}\n${lines.map((line) => `    ${line}\n`).join("")}END ${header.split(" ")[0]}\n`;
}

export const formatExcerpt = (quotation: string, ...lines: string[]) =>
  formatBlock("ITEM @p1", `quote: ${quotation}`, ...lines);

export const formatConcept = (name: string, ...lines: string[]) =>
  formatBlock(`ONTOLOGY ${name}`, ...lines.length > 0 ? lines : [`description: About ${name}.`]);

export const joinBlocks = (...blocks: string[]) => blocks.join("\n");

export const TEAM_FILES = {
  "p.synp":
    'PROJECT p\n    TEMPLATE "t.synt"\n    INCLUDE ANNOTATIONS "a.syn"\n    INCLUDE ONTOLOGY "c.syno"\nEND PROJECT\n',
  "t.synt": TEMPLATE_TEXT,
  "a.syn": formatBlock("SOURCE @p1"),
  "c.syno": joinBlocks(...["Money", "Joy", "Burden", "Pride"].map((name) => formatConcept(name))),
};

export function mergeVersions(base: string, ours: string, theirs: string, options = {}) {
  return mergeText({ base, ours, theirs }, { path: "a.syn", template: TEAM_TEMPLATE, ...options });
}
