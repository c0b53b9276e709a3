/**
 * A builder for the RDF statements and resource IRIs of a SKOS file.
 *
 * @module
 */

// @ts-types="@types/n3"
import { DataFactory, type Literal, type NamedNode, Writer } from "n3";
import { appendToGroup, compareByCodePoint } from "../../base/collections.ts";
import { SynesisError } from "../../base/errors.ts";
import type { Block } from "../../model/block.ts";
import type { Project } from "../../model/project.ts";

const { literal, namedNode } = DataFactory;

const PREFIXES = {
  "dcterms": "http://purl.org/dc/terms/",
  "iso-thes": "http://purl.org/iso25964/skos-thes#",
  "owl": "http://www.w3.org/2002/07/owl#",
  "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
  "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
  "skos": "http://www.w3.org/2004/02/skos/core#",
  "syn": "https://synesis-lang.org/ns/syn#",
  "xsd": "http://www.w3.org/2001/XMLSchema#",
};

/** `name` is a prefixed name such as `skos:broader`, or an absolute IRI. */
function createNamedNode(name: string): NamedNode {
  if (name.includes("://")) return namedNode(name);
  const [prefix, local] = name.split(":");
  return namedNode(PREFIXES[prefix as keyof typeof PREFIXES] + local);
}

/** Non-ASCII letters are not percent-encoded, since IRIs allow them. */
function encodeIriSegment(name: string): string {
  return name.normalize("NFC").replace(
    /[^\w.~\u00a1-\u{10ffff}-]|\s/gu,
    (character) =>
      Array.from(new TextEncoder().encode(character), (byte) => `%${byte.toString(16).padStart(2, "0")}`)
        .join("").toUpperCase(),
  );
}

export class Scheme {
  /** The non-alias concepts, in load order. */
  readonly concepts: readonly Block[];
  readonly #statements = new Map<string, [predicate: NamedNode, object: NamedNode | Literal][]>();
  readonly #declaredIris = new Set<string>();
  readonly #conceptIris: ReadonlyMap<string, string>;

  constructor(readonly namespace: string, private readonly language: string, { codebook }: Project) {
    const blocks = [...codebook.concepts.values()];
    this.concepts = blocks.filter(({ key }) => !codebook.graph.aliases.has(key));
    this.#conceptIris = new Map(blocks.map(({ key, name }) => [key, this.buildIri("concept", name)]));
  }

  buildIri(...names: string[]): string {
    return this.namespace + names.map(encodeIriSegment).join("/");
  }

  /** `key` is the code key of a concept or alias. */
  getConceptIri(key: string): string {
    return this.#conceptIris.get(key)!;
  }

  has(iri: string): boolean {
    return this.#declaredIris.has(iri);
  }

  /** Throws on a duplicate `iri`, which also keeps schemes, concepts and collections disjoint (SKOS S9 and S37). */
  declare(iri: string, type: string): void {
    if (this.#declaredIris.has(iri)) {
      throw new SynesisError("export-rejected", {
        en: `Two things would have the address <${iri}>. Rename one.`,
        pt: `Duas coisas teriam o endereço <${iri}>. Renomeie uma.`,
      });
    }
    this.#declaredIris.add(iri);
    this.addLink(iri, "rdf:type", type);
  }

  addLink(subject: string, predicate: string, object: string): void {
    appendToGroup(this.#statements, subject, [createNamedNode(predicate), createNamedNode(object)]);
  }

  addText(subject: string, predicate: string, text: string): void {
    // The library would lowercase `pt-BR`, and some consumers compare language tags case-sensitively.
    const taggedLiteral = Object.defineProperty(literal(text, this.language), "language", {
      value: this.language,
    });
    appendToGroup(this.#statements, subject, [createNamedNode(predicate), taggedLiteral]);
  }

  /** Adds `text` without a language tag. */
  addPlainLiteral(subject: string, predicate: string, text: string): void {
    this.addTypedLiteral(subject, predicate, text, "xsd:string");
  }

  addTypedLiteral(subject: string, predicate: string, text: string, datatype: string): void {
    appendToGroup(this.#statements, subject, [
      createNamedNode(predicate),
      literal(text, createNamedNode(datatype)),
    ]);
  }

  /** Sorts by subject, with `rdf:type` first in each, so that the output is independent of file order. */
  toTurtle(): string {
    const chunks: string[] = [];
    const writer = new Writer({ write: (chunk: string) => chunks.push(chunk) }, {
      prefixes: PREFIXES,
      end: false,
    });
    for (const iri of [...this.#statements.keys()].sort(compareByCodePoint)) {
      const subject = namedNode(iri);
      const sortedStatements = this.#statements.get(iri)!.sort(([p, a], [q, b]) =>
        Number(q.id === RDF_TYPE) - Number(p.id === RDF_TYPE) || compareByCodePoint(p.id, q.id) ||
        compareByCodePoint(a.id, b.id)
      );
      sortedStatements.forEach(([predicate, object], index) => {
        const isDuplicate = sortedStatements[index - 1]?.[0].equals(predicate) &&
          sortedStatements[index - 1][1].equals(object);
        if (!isDuplicate) writer.addQuad(subject, predicate, object);
      });
    }
    writer.end();
    return chunks.join("");
  }
}

const RDF_TYPE = createNamedNode("rdf:type").id;
