import type { Chapter } from "../entry.ts";
import { BASE } from "../example.ts";
import { formatConcept, formatItem, joinExampleLines } from "../notation.ts";
import { createRoleExample } from "../roles.ts";

export const CODEBOOK: Chapter = {
  title: { en: "Labels, hierarchy and aliases", pt: "Rótulos, hierarquia e apelidos" },
  entries: {
    E101: {
      title: { en: "A concept refers to one that is not defined", pt: "Um conceito cita outro não definido" },
      explanation: {
        en:
          "The link leads nowhere, so the concept is cut off from the rest. Correct the name, or define the concept. In a CODE field without a `ROLE` this is a warning, but Python Synesis 0.19 rejects it.",
        pt:
          "A ligação não leva a lugar nenhum, e o conceito fica separado dos demais. Corrija o nome ou defina o conceito. Em um campo CODE sem `ROLE`, isto é um aviso, mas o Synesis 0.19 em Python o rejeita.",
      },
      example: {
        ...createRoleExample("kind_of"),
        trust: formatConcept("Trust", "-kind_of: Caer", "+kind_of: Care"),
        care: BASE.care,
      },
    },
    E102: {
      title: { en: "A gap in a list of concepts", pt: "Lacuna em uma lista de conceitos" },
      explanation: {
        en:
          "A comma with no name beside it suggests that one was deleted or forgotten. In a CODE field without a `ROLE` this is a warning, but Python Synesis 0.19 rejects it.",
        pt:
          "Uma vírgula sem nome ao lado sugere que algum foi apagado ou esquecido. Em um campo CODE sem `ROLE`, isto é um aviso, mas o Synesis 0.19 em Python o rejeita.",
      },
      example: {
        ...createRoleExample("kind_of"),
        trust: formatConcept("Trust", "-kind_of: Care,", "+kind_of: Care"),
      },
    },
    E113: {
      title: { en: "Several preferred terms", pt: "Vários termos preferidos" },
      explanation: {
        en:
          "A concept is displayed under one term. Commas separate terms, so the preferred one cannot hold a comma.",
        pt:
          "Um conceito é exibido com um só termo. Vírgulas separam termos, por isso o preferido não pode conter vírgula.",
      },
      example: {
        ...createRoleExample("term"),
        trust: formatConcept("Trust", "-term: reliance, faith", "+term: reliance"),
      },
    },
    E114: {
      title: { en: "One term in two roles", pt: "Um termo em dois papéis" },
      explanation: {
        en: "A term is preferred, alternative or hidden, and only one of those.",
        pt: "Um termo é preferido, alternativo ou oculto, e só uma dessas coisas.",
      },
      example: {
        ...createRoleExample("term", "also"),
        trust: formatConcept("Trust", "term: reliance", "-also: reliance, faith", "+also: faith"),
      },
    },
    E115: {
      title: { en: "One term for two concepts", pt: "Um termo para dois conceitos" },
      explanation: {
        en: "Someone who looks the term up could not tell which concept to use.",
        pt: "Quem procurar o termo não saberá qual conceito usar.",
      },
      example: {
        ...createRoleExample("also"),
        trust: formatConcept("Trust", "also: support"),
        care: formatConcept("Care", "-also: support", "+also: concern"),
      },
    },
    E116: {
      title: { en: "A synonym that is another concept", pt: "Sinônimo que é outro conceito" },
      explanation: {
        en:
          "The word would mean two things. If the two concepts are really one, make one an alias with a `USE` field.",
        pt:
          "A palavra teria dois sentidos. Se os dois conceitos são de fato um só, torne um deles apelido com um campo `USE`.",
      },
      example: {
        ...createRoleExample("also"),
        trust: formatConcept("Trust", "-also: care", "+also: faith"),
        care: BASE.care,
      },
    },
    E117: {
      title: { en: "A concept that is its own parent", pt: "Conceito que é pai de si mesmo" },
      explanation: {
        en:
          "A hierarchy field names the broader concept, not the one that it stands in. The link is ignored.",
        pt:
          "Um campo de hierarquia nomeia o conceito mais amplo, não aquele em que está escrito. A ligação é ignorada.",
      },
      example: {
        ...createRoleExample("kind_of"),
        trust: formatConcept("Trust", "-kind_of: Trust", "+kind_of: Care"),
      },
    },
    E118: {
      title: { en: "A circle in the hierarchy", pt: "Ciclo na hierarquia" },
      explanation: {
        en:
          "Each of the concepts would be broader than itself. One of the links probably points the wrong way.",
        pt:
          "Cada um dos conceitos seria mais amplo que ele mesmo. É provável que uma das ligações esteja invertida.",
      },
      example: {
        ...createRoleExample("kind_of"),
        trust: formatConcept("Trust", "kind_of: Care"),
        care: formatConcept("Care", "-kind_of: Trust"),
      },
    },
    E119: {
      title: { en: "One parent in two senses", pt: "O mesmo pai em dois sentidos" },
      explanation: {
        en: "A concept is a kind, a part or an instance of its parent, and only one of those.",
        pt: "Um conceito é tipo, parte ou instância do seu pai, e só uma dessas coisas.",
      },
      example: {
        ...createRoleExample("kind_of", "part_of"),
        trust: formatConcept("Trust", "kind_of: Care", "-part_of: Care"),
      },
    },
    E120: {
      title: { en: "A concept without evidence", pt: "Conceito sem evidência" },
      explanation: {
        en: "No item mentions the concept or anything below it, so nothing in your data supports it yet.",
        pt: "Nenhum item menciona o conceito nem algo abaixo dele; nada nos seus dados o sustenta ainda.",
      },
      example: {
        ...createRoleExample("kind_of"),
        notes: formatItem("+code: Hope"),
        newConcepts: formatConcept("Hope"),
      },
    },
    E145: {
      title: { en: "An alias of itself", pt: "Apelido de si mesmo" },
      explanation: {
        en: "A `USE` field names the concept to use instead of this one.",
        pt: "Um campo `USE` nomeia o conceito a ser usado no lugar deste.",
      },
      example: {
        ...createRoleExample("use"),
        newConcepts: formatConcept("Faith", "-use: Faith", "+use: Trust"),
      },
    },
    E146: {
      title: { en: "An alias of an alias", pt: "Apelido de um apelido" },
      explanation: {
        en: "Point straight at the concept that is in use, so that the mentions count for it.",
        pt: "Aponte direto para o conceito em uso, para que as menções contem para ele.",
      },
      example: {
        ...createRoleExample("use"),
        newConcepts: joinExampleLines(
          formatConcept("Faith", "use: Trust"),
          formatConcept("Belief", "-use: Faith", "+use: Trust"),
        ),
      },
    },
    E147: {
      title: { en: "An alias of several concepts", pt: "Apelido de vários conceitos" },
      explanation: {
        en: "Each mention of an alias counts for one concept. To split a code in two, recode its items.",
        pt:
          "Cada menção a um apelido conta para um só conceito. Para dividir um código em dois, recodifique seus itens.",
      },
      example: {
        ...createRoleExample("use"),
        newConcepts: formatConcept("Faith", "-use: Trust, Care", "+use: Trust"),
      },
    },
    E148: {
      title: { en: "An alias with fields of its own", pt: "Apelido com campos próprios" },
      explanation: {
        en: "An alias only points at another concept. Move whatever else it says to that concept.",
        pt: "Um apelido apenas aponta para outro conceito. Passe o restante para esse conceito.",
      },
      example: {
        ...createRoleExample("use"),
        trust: formatConcept("Trust", "+topic: Community"),
        newConcepts: formatConcept("Faith", "use: Trust", "-topic: Community"),
      },
    },
    E149: {
      title: { en: "A parent that is the concept's own alias", pt: "Pai que é apelido do próprio conceito" },
      explanation: {
        en: "An alias stands for its target, so the concept would be its own parent. The link is ignored.",
        pt: "Um apelido representa seu alvo, então o conceito seria pai de si mesmo. A ligação é ignorada.",
      },
      example: {
        ...createRoleExample("kind_of", "use"),
        trust: formatConcept("Trust", "-kind_of: Faith", "+kind_of: Care"),
        newConcepts: formatConcept("Faith", "use: Trust"),
      },
    },
  },
};
