/**
 * The codebook as a SKOS concept scheme, in one Turtle file.
 *
 * @module
 */

import { SynesisError } from "../../base/errors.ts";
import { type LocalizedText, quoteList } from "../../base/i18n.ts";
import { resolveDeclaredPath } from "../../base/paths.ts";
import { ALIAS_LABELS, type ExportBlock, getExportProperty } from "../../model/export_blocks.ts";
import type { Project } from "../../model/project.ts";
import type { Output } from "../../vfs/output.ts";
import type { Export, ExportJob } from "../exporter.ts";
import { describeAliases, describeConcepts } from "./concepts.ts";
import { buildSkosLinks } from "./links.ts";
import { Registry } from "./registry.ts";
import { Scheme } from "./scheme.ts";
import { describeCollections, describeValueSchemes } from "./vocabularies.ts";

/** `block` must have no validation errors. With `publish`, new IRIs are added to its `REGISTRY`. */
export function exportSkos({ project, target }: ExportJob, block: ExportBlock, publish: boolean): Export {
  const registryPath = getExportProperty(block, "REGISTRY");
  if (publish && registryPath === undefined) {
    throw new SynesisError("invalid-argument", (formatOption) => ({
      en: `\`${formatOption("publish")}\` needs a REGISTRY line in the block, to record the concepts in.`,
      pt: `\`${
        formatOption("publish")
      }\` precisa de uma linha REGISTRY no bloco, onde registrar os conceitos.`,
    }));
  }
  const registry = registryPath === undefined
    ? undefined
    : new Registry(project.fileSystem, resolveDeclaredPath(project.root, registryPath));
  const publishedIris = registry?.iris ?? new Set<string>();

  const scheme = new Scheme(
    getExportProperty(block, "NAMESPACE")!,
    getExportProperty(block, "LANGUAGE")!,
    project,
  );
  const links = buildSkosLinks(project, block);
  const aliasLabel = getExportProperty(block, "ALIAS_LABEL")?.toUpperCase() ?? "HIDDEN";
  describeScheme(scheme, project, block);
  describeConcepts(scheme, project, links, ALIAS_LABELS.find((label) => label === aliasLabel)!);
  describeAliases(scheme, project, publishedIris);
  const registryWarnings = checkPublishedIris(scheme, publishedIris, publish);
  const topicWarnings = describeCollections(scheme);
  describeValueSchemes(scheme, project);

  const files = new Map<string, Output>([[target, scheme.toTurtle()]]);
  const edits = publish
    ? [registry!.createAdditionEdit(scheme.concepts.map(({ key }) => scheme.getConceptIri(key)))]
    : [];
  return { files, edits, notes: [...links.notes, ...topicWarnings, ...registryWarnings] };
}

function describeScheme(scheme: Scheme, { manifest }: Project, block: ExportBlock): void {
  const { namespace } = scheme;
  const getMetadata = (name: string) =>
    manifest!.metadata.findLast(({ key }) => key.toLowerCase() === name)?.value.text;
  const title = getMetadata("title") || manifest!.name;
  const description = manifest!.description ??
    (getMetadata("description") || getExportProperty(block, "DESCRIPTION"));
  const generatedAt = getExportProperty(block, "GENERATED_AT");
  scheme.declare(namespace, "skos:ConceptScheme");
  scheme.addText(namespace, "skos:prefLabel", title);
  scheme.addPlainLiteral(namespace, "dcterms:title", title);
  if (description) scheme.addText(namespace, "dcterms:description", description);
  if (generatedAt) {
    scheme.addTypedLiteral(
      namespace,
      "dcterms:modified",
      Temporal.Instant.from(generatedAt).toString(),
      "xsd:dateTime",
    );
  }
}

/** Returns warnings about `publishedIris`. With `publish`, throws if one of them has no concept or alias. */
function checkPublishedIris(
  scheme: Scheme,
  publishedIris: ReadonlySet<string>,
  publish: boolean,
): LocalizedText[] {
  const warnings: LocalizedText[] = [];
  const prefix = `${scheme.buildIri("concept")}/`;
  const removedIris = [...publishedIris].filter((iri) => iri.startsWith(prefix) && !scheme.has(iri));
  if (removedIris.length > 0) {
    const names = quoteList(removedIris.map((iri) => iri.slice(prefix.length)));
    const message = {
      en:
        `Published concepts that no longer exist: ${names}. Keep each as an alias, so that links to it still work.`,
      pt:
        `Conceitos publicados que não existem mais: ${names}. Mantenha cada um como apelido, para que os links continuem válidos.`,
    };
    if (publish) throw new SynesisError("export-rejected", message);
    warnings.push(message);
  }
  const foreignIris = [...publishedIris].filter((iri) => !iri.startsWith(scheme.namespace));
  if (foreignIris.length > 0) {
    warnings.push({
      en: `REGISTRY addresses outside NAMESPACE, such as <${
        foreignIris[0]
      }>, were not checked: ${foreignIris.length}`,
      pt: `Endereços do REGISTRY fora do NAMESPACE, como <${
        foreignIris[0]
      }>, não foram verificados: ${foreignIris.length}`,
    });
  }
  return warnings;
}
