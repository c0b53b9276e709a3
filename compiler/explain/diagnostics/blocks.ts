import type { Chapter } from "../entry.ts";
import { BASE } from "../example.ts";
import {
  formatBlock,
  formatClauses,
  formatConcept,
  formatItem,
  formatSource,
  joinExampleLines,
  markInvalid,
  markValid,
  QUOTE,
} from "../notation.ts";

const formatLabelledItem = (label: string): string => formatBlock("ITEM", `@ana AS ${label}`, QUOTE);

const BUNDLE_CLAUSES = formatClauses(
  "ITEM",
  "REQUIRED quote",
  "OPTIONAL code, tone, effort",
  "OPTIONAL BUNDLE chain, memo",
);

export const BLOCKS: Chapter = {
  title: { en: "Sources, items and concepts", pt: "Fontes, itens e conceitos" },
  entries: {
    E002: {
      title: { en: "Items without a source", pt: "Itens sem fonte" },
      explanation: {
        en: "An item belongs to the source that has its key. Without one it is left out of the exports.",
        pt: "Um item pertence à fonte que tem a sua chave. Sem ela, o item fica fora das exportações.",
      },
      example: {
        notes: joinExampleLines(markValid(formatSource("@ben")), formatBlock("ITEM", "@ben", QUOTE)),
      },
    },
    E003: {
      title: { en: "A source without items", pt: "Fonte sem itens" },
      explanation: {
        en: "The source adds no evidence. Either it has not been coded yet, or its items carry another key.",
        pt: "A fonte não traz evidências. Ou ainda não foi codificada, ou seus itens têm outra chave.",
      },
      example: {
        notes: joinExampleLines(formatSource("@ben"), markValid(formatBlock("ITEM", "@ben", QUOTE))),
      },
    },
    E070: {
      title: { en: "A source written twice", pt: "Fonte escrita duas vezes" },
      explanation: {
        en:
          "Only one block can describe a source, so the fields of the other would be lost. Merge the two, or correct a key.",
        pt:
          "Só um bloco pode descrever uma fonte, e os campos do outro se perderiam. Junte os dois ou corrija uma chave.",
      },
      example: {
        source: joinExampleLines(
          formatSource("@ana", "area: Town", "+visited: 2024-05-06"),
          markInvalid(formatSource("@ana", "visited: 2024-05-06")),
        ),
      },
    },
    E180: {
      title: { en: "An item label used twice", pt: "Rótulo de item usado duas vezes" },
      explanation: {
        en:
          "A label identifies one item of its source, in every file and whatever its case. Different sources may share a label.",
        pt:
          "Um rótulo identifica um só item de sua fonte, em todos os arquivos e sem distinguir maiúsculas. Fontes diferentes podem ter o mesmo rótulo.",
      },
      example: {
        firstItem: formatLabelledItem("tools"),
        notes: joinExampleLines(
          markInvalid(formatLabelledItem("Tools")),
          markValid(formatLabelledItem("sharing")),
        ),
      },
    },
    X050: {
      title: { en: "Two items with the same id", pt: "Dois itens com o mesmo id" },
      explanation: {
        en:
          "An item's id is `key.label` or, without a label, `key_item0001`. If a source key contains a dot, the two forms can be equal, and exports could not tell the items apart.",
        pt:
          "O id de um item é `chave.rótulo` ou, sem rótulo, `chave_item0001`. Se a chave de uma fonte tem ponto, as duas formas podem coincidir, e as exportações não distinguiriam os itens.",
      },
      example: {
        firstItem: joinExampleLines(
          markInvalid(formatLabelledItem("b_item0001")),
          markValid(formatLabelledItem("tools")),
        ),
        notes: joinExampleLines(formatSource("@ana.b"), formatBlock("ITEM", "@ana.b", QUOTE)),
        entries: joinExampleLines(
          "@misc{ana, title = {First interview}}",
          "@misc{ana.b, title = {Follow-up}}",
        ),
      },
    },
    E068: {
      title: { en: "A concept defined twice", pt: "Conceito definido duas vezes" },
      explanation: {
        en:
          "Names that differ only in case are one concept, and coders need one definition of it. Merge the blocks, or rename one.",
        pt:
          "Nomes que diferem só em maiúsculas são o mesmo conceito, e quem codifica precisa de uma única definição. Junte os blocos ou renomeie um deles.",
      },
      example: {
        trust: joinExampleLines(
          formatConcept("Trust", "+topic: Community"),
          markInvalid(formatConcept("trust", "topic: Community")),
        ),
      },
    },
    W071: {
      title: { en: "Two concepts with one description", pt: "Dois conceitos com a mesma descrição" },
      explanation: {
        en: "Coders cannot tell the two apart. Often a block was copied and its description never changed.",
        pt:
          "Quem codifica não consegue distinguir os dois. Muitas vezes um bloco foi copiado e a descrição ficou igual.",
      },
      example: {
        trust: formatConcept("Trust", "description: Relying on others."),
        care: formatConcept(
          "Care",
          "-description: Relying on others.",
          "+description: Looking after others.",
        ),
      },
    },
    E020: {
      title: { en: "A required field is missing", pt: "Falta um campo obrigatório" },
      explanation: {
        en:
          "The template asks for this field in every block, so that all can be compared. Write it, or make it `OPTIONAL`.",
        pt:
          "O template exige este campo em todos os blocos, para que possam ser comparados. Escreva-o ou torne-o `OPTIONAL`.",
      },
      example: {
        itemClauses: BASE.itemClauses,
        notes: formatBlock("ITEM", "@ana", "+" + QUOTE, "code: Trust"),
      },
    },
    E021: {
      title: { en: "A forbidden field", pt: "Campo proibido" },
      explanation: {
        en: "The template rules this field out, for instance to keep interpretation out of a first reading.",
        pt:
          "O template exclui este campo, por exemplo para deixar a interpretação fora de uma primeira leitura.",
      },
      example: {
        itemClauses: formatClauses(
          "ITEM",
          "REQUIRED quote",
          "OPTIONAL code, chain, tone, effort",
          "FORBIDDEN memo",
        ),
        notes: formatItem("-memo: Sharing shows trust."),
      },
    },
    E022: {
      title: { en: "A field that the template lacks", pt: "Campo que não está no template" },
      explanation: {
        en:
          "Without a definition the value has no type and cannot be checked. Correct the name, or define the field.",
        pt:
          "Sem definição, o valor não tem tipo e não pode ser verificado. Corrija o nome ou defina o campo.",
      },
      example: { notes: formatItem("-meno: Sharing shows trust.", "+memo: Sharing shows trust.") },
    },
    E023: {
      title: { en: "An empty item", pt: "Item vazio" },
      explanation: {
        en: "An item with no fields records nothing, yet it would be counted. Fill it in or remove it.",
        pt: "Um item sem campos não registra nada, mas seria contado. Preencha-o ou remova-o.",
      },
      example: { notes: formatBlock("ITEM", "@ana", "+" + QUOTE) },
    },
    E016: {
      title: { en: "Part of a bundle is missing", pt: "Falta parte de um conjunto" },
      explanation: {
        en: "The fields of a `BUNDLE` make sense only together, like a claim and the reason for it.",
        pt: "Os campos de um `BUNDLE` só fazem sentido juntos, como uma afirmação e sua justificativa.",
      },
      example: {
        itemClauses: BUNDLE_CLAUSES,
        notes: formatItem("chain: Care -> RAISES -> Trust", "+memo: Lending comes first."),
      },
    },
    E017: {
      title: { en: "A bundle's fields do not pair up", pt: "Os campos de um conjunto não formam pares" },
      explanation: {
        en:
          "The first value of each field belongs with the first of the others, and so on. With one missing, the rest would be paired wrongly.",
        pt:
          "O primeiro valor de cada campo acompanha o primeiro dos outros, e assim por diante. Se faltar um, os demais formam pares errados.",
      },
      example: {
        itemClauses: BUNDLE_CLAUSES,
        notes: formatItem(
          "chain: Care -> RAISES -> Trust",
          "memo: Lending comes first.",
          "chain: Trust -> RAISES -> Care",
          "+memo: It also works the other way.",
        ),
      },
    },
    X007: {
      title: { en: "A field indented too far", pt: "Campo recuado demais" },
      explanation: {
        en:
          "A line that is indented deeper than the field above it is part of that field's text. If it is meant as a field, line it up with the others.",
        pt:
          "Uma linha mais recuada que o campo acima faz parte do texto desse campo. Se ela deve ser um campo, alinhe-a com os outros.",
      },
      example: { notes: formatItem("-    code: Trust", "+code: Trust") },
    },
    X008: {
      title: { en: "A field in the wrong kind of block", pt: "Campo no tipo errado de bloco" },
      explanation: {
        en:
          "The field's `SCOPE` is another kind of block. The text is kept, but not where a reader of the tables looks for it.",
        pt:
          "O `SCOPE` do campo é outro tipo de bloco. O texto é mantido, mas não onde quem lê as tabelas vai procurá-lo.",
      },
      example: {
        visited: BASE.visited,
        source: formatSource("@ana", "+visited: 2024-05-06"),
        notes: formatItem("-visited: 2024-05-06"),
      },
    },
    X010: {
      title: { en: "A block in the wrong kind of file", pt: "Bloco no tipo errado de arquivo" },
      explanation: {
        en:
          "Annotation files hold sources and items, and ontology files hold concepts. A block in the other kind of file is ignored.",
        pt:
          "Arquivos de anotações contêm fontes e itens; arquivos de ontologia contêm conceitos. Um bloco no outro tipo de arquivo é ignorado.",
      },
      example: { notes: markInvalid(formatConcept("Hope")), newConcepts: markValid(formatConcept("Hope")) },
    },
    X014: {
      title: { en: "A placeholder is still there", pt: "Ainda há um marcador a preencher" },
      explanation: {
        en:
          "A quick fix writes `<TODO>` where only you can supply the value. Replace it, or it reaches the exports.",
        pt:
          "Uma correção rápida escreve `<TODO>` onde só você pode dar o valor. Substitua-o, ou ele chegará às exportações.",
      },
      example: { notes: formatItem("-memo: <TODO>", "+memo: Sharing shows trust.") },
    },
  },
};
