/**
 * JSON export: the complete project data, in the format that `synesis-graph` reads.
 *
 * @module
 */

import { SynesisError } from "../../base/errors.ts";
import { type LocalizedText, quoteText } from "../../base/i18n.ts";
import { VERSION } from "../../base/version.ts";
import { countCorpusTriples, getCorpus, getCorpusChains, getOmissionWarnings } from "../../model/corpus.ts";
import type { Linkage, LinkEnd } from "../../model/links.ts";
import { getPartialCheck } from "../../model/phases.ts";
import type { Project } from "../../model/project.ts";
import type { Export, ExportJob } from "../exporter.ts";
import { formatQualifiedBibref } from "../links.ts";
import { createPositionResolver } from "../source_position.ts";
import { buildParentHierarchy } from "./ancestry.ts";
import { buildProjectMember, buildTemplateMember } from "./declarations.ts";
import { buildIndicesMember } from "./indices.ts";
import { buildCorpusMember } from "./items.ts";
import { buildOntologyMember } from "./ontology.ts";
import { createJsonObject, type Document, type Json, serializeJson } from "./serialize.ts";
import { buildBibliographyMember, buildDatasetMember } from "./sources.ts";

const LAYOUT_VERSION = "3.1";

export default function exportJson({ project, linkage, target, generatedAt }: ExportJob): Export {
  const document = linkage
    ? buildLinkDocument(linkage)
    : buildProjectDocument(project, generatedAt ?? getTimestamp());
  const notes = [...getOmissionWarnings(project), ...getIncompleteChainWarnings(project)];
  return { files: new Map([[target, serializeJson(document)]]), notes };
}

function buildProjectDocument(project: Project, timestamp: string): Document {
  const { template } = project;
  const manifest = project.manifest!;
  const resolvePosition = createPositionResolver(project);
  const hierarchy = buildParentHierarchy(project);
  return new Map<string, Document>([
    ["version", LAYOUT_VERSION],
    ["export_metadata", {
      timestamp,
      compiler_version: VERSION,
      export_mode: "universal",
      chain_count: countCorpusTriples(project),
      item_count: getCorpus(project).length,
      source_count: project.sources.size,
      concept_count: project.codebook.concepts.size,
      paths_relative_to: "project_folder",
      until_phase: getPartialCheck(project)?.phaseName,
    }],
    ["project", buildProjectMember(manifest, resolvePosition)],
    ["template", buildTemplateMember(template, resolvePosition)],
    ["bibliography", buildBibliographyMember(project, resolvePosition)],
    ["dataset", buildDatasetMember(project, resolvePosition)],
    ["indices", buildIndicesMember(project, hierarchy, resolvePosition)],
    ["ontology", buildOntologyMember(project, resolvePosition)],
    ["corpus", buildCorpusMember(project, hierarchy, resolvePosition)],
  ]);
}

/** An item's chains are exported only as triples, so `--force` drops the elements after the last complete triple. */
function getIncompleteChainWarnings(project: Project): LocalizedText[] {
  const count =
    getCorpusChains(project).filter(({ chain: { elements, spec } }) =>
      elements.length < 2 || (spec!.relations.size > 0 && elements.length % 2 === 0)
    ).length;
  return count === 0 ? [] : [{
    en: `Chains whose ending is no whole triple, and so is missing from the JSON: ${count}`,
    pt: `Cadeias cujo final não forma uma tripla, e por isso falta no JSON: ${count}`,
  }];
}

/** Returns the time in `SOURCE_DATE_EPOCH` if it is set, and otherwise the current time. */
function getTimestamp(): string {
  const epoch = Deno.env.get("SOURCE_DATE_EPOCH");
  if (epoch && !/^\d{1,11}$/.test(epoch)) {
    throw new SynesisError("invalid-argument", {
      en: `SOURCE_DATE_EPOCH must be a number of seconds since 1970, not ${quoteText(epoch)}`,
      pt: `SOURCE_DATE_EPOCH deve ser um número de segundos desde 1970, e não ${quoteText(epoch)}`,
    });
  }
  return `${new Date(epoch ? Number(epoch) * 1000 : Date.now()).toISOString().slice(0, 19)}+00:00`;
}

/** Contains only the links, without the data of the member projects. */
function buildLinkDocument({ members, owners, links }: Linkage): Json {
  return {
    schema_version: LAYOUT_VERSION,
    kind: "link",
    members: members.map(({ alias }) => alias),
    entity_owners: createJsonObject(Array.from(owners, ([entity, { member }]) => [entity, member.alias])),
    links: {
      edges: links.flatMap(({ entity, value, from, to }) =>
        to ? { entity, value, from: convertLinkEnd(from), to: convertLinkEnd(to) } : []
      ),
      orphans: links.flatMap(({ entity, value, from, to }) =>
        to ? [] : { entity, value, ...convertLinkEnd(from) }
      ),
    },
  };
}

function convertLinkEnd(end: LinkEnd) {
  return { member: end.member.alias, bibref: formatQualifiedBibref(end) };
}
