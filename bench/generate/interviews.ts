/**
 * Generates a realistic interview study: long memos, accented field names, tabs, a Windows-style glob, and a
 * CODE field repeated in a bundle. Sixty interviews total 12 MB and 10,000 items.
 *
 * @module
 */

import { createArray, Random } from "./random.ts";

const PROJECT = `PROJECT entrevistas
\tTEMPLATE "entrevistas.synt"
\tINCLUDE BIBLIOGRAPHY "entrevistas.bib"
\tINCLUDE ANNOTATIONS "entrevistas\\*.syn"
\tINCLUDE ONTOLOGY "conceitos.syno"
END PROJECT
`;

const TEMPLATE = `TEMPLATE entrevistas

SOURCE FIELDS
\tREQUIRED região
END SOURCE FIELDS

ITEM FIELDS
\tREQUIRED citação
\tREQUIRED BUNDLE código, análise
\tOPTIONAL relação
END ITEM FIELDS

ONTOLOGY FIELDS
\tREQUIRED definição, tópico
END ONTOLOGY FIELDS

${formatField("região", "TEXT", "SOURCE")}
${formatField("citação", "QUOTATION", "ITEM")}
${formatField("código", "CODE", "ITEM")}
${formatField("análise", "MEMO", "ITEM")}
${formatField("definição", "TEXT", "ONTOLOGY")}
${formatField("tópico", "TOPIC", "ONTOLOGY")}
FIELD relação TYPE CHAIN
\tSCOPE ITEM
\tARITY >= 2
\tRELATIONS
\t\tFAVORECE: torna o seguinte mais provável
\t\tLIMITA: torna o seguinte menos provável
\tEND RELATIONS
END FIELD
`;

export function formatField(name: string, type: string, scope: string): string {
  return `FIELD ${name} TYPE ${type}\n\tSCOPE ${scope}\nEND FIELD\n`;
}

/** Cycled over the interviews. The counts sum to 1,000. */
const ITEMS_PER_INTERVIEW = [60, 110, 140, 160, 210, 320];

export function* generateInterviewStudy(interviewCount: number): Iterable<[string, string]> {
  const random = new Random(1);
  const concepts = random.generateNames(300);
  const topics = random.generateNames(12);
  const keys = createArray(interviewCount, (index) => `entrevista${String(index + 1).padStart(3, "0")}`);

  const generateConcept = (name: string) =>
    `ONTOLOGY ${name}\n\tdefinição: ${random.generateText(3)}\n\ttópico: ${
      random.pick(topics)
    }\nEND ONTOLOGY\n`;
  const generateEntry = (key: string) =>
    `@misc{${key},\n\ttitle = {${random.generateText(1)}},\n\tyear = {2024}\n}\n`;
  const generateSource = (key: string) =>
    `SOURCE @${key}\n\tregião: ${random.pick(["Norte", "Sul", "Centro"])}\nEND SOURCE\n`;
  const generateItem = (key: string) => {
    const codes = random.pickSkewed(random.nextInteger(1, 3), concepts);
    const lines = [
      `citação: ${random.generateText(random.nextInteger(2, 6))}`,
      ...codes.flatMap((
        code,
      ) => [`código: ${code}`, `análise: ${random.generateText(random.nextInteger(3, 7))}`]),
      ...codes.slice(2).map((code) =>
        `relação: ${codes[0]} -> ${random.pick(["FAVORECE", "LIMITA"])} -> ${code}`
      ),
    ];
    return `ITEM @${key}\n\t${lines.join("\n\t")}\nEND ITEM\n`;
  };

  yield ["entrevistas.synp", PROJECT];
  yield ["entrevistas.synt", TEMPLATE];
  yield ["entrevistas.bib", keys.map(generateEntry).join("\n")];
  yield ["conceitos.syno", concepts.map(generateConcept).join("\n")];
  for (const [index, key] of keys.entries()) {
    const items = createArray(
      ITEMS_PER_INTERVIEW[index % ITEMS_PER_INTERVIEW.length],
      () => generateItem(key),
    );
    yield [`entrevistas/${key}.syn`, [generateSource(key), ...items].join("\n")];
  }
}
