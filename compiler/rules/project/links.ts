/**
 * Rules for references between linked projects.
 *
 * @module
 */

import { forEachDuplicate } from "../../base/collections.ts";
import { quoteText } from "../../base/i18n.ts";
import { type FieldSpec, findFieldProperty } from "../../model/field_spec.ts";
import type { EntityOwner, Link, Linkage, LinkedProject } from "../../model/links.ts";
import type { Template } from "../../model/template.ts";
import { toCaselessKey } from "../../syntax/names.ts";
import type { Location } from "../../text/text_file.ts";
import {
  createReplacementFix,
  defineRule,
  type DiagnosticSink,
  getFirstOccurrenceNotes,
} from "../diagnostic.ts";

export const unlinkedReference = defineRule<{ entity: string }>({
  code: "I080",
  severity: "info",
  en: ({ entity }) => [
    `References to ${quoteText(entity)} are not followed while this project is checked alone`,
    "Give all the projects to `synesis check --link` or `synesis export`.",
  ],
  pt: ({ entity }) => [
    `As referências a ${quoteText(entity)} não são seguidas quando este projeto é verificado sozinho`,
    "Passe todos os projetos a `synesis check --link` ou `synesis export`.",
  ],
});

const duplicateAlias = defineRule<{ alias: string; first: Location }>({
  code: "X006",
  severity: "error",
  en: ({ alias }) => [
    `Two linked projects have the file name ${quoteText(alias)}`,
    "Exports tell projects apart by it. Rename one of the files.",
  ],
  pt: ({ alias }) => [
    `Dois projetos ligados têm o nome de arquivo ${quoteText(alias)}`,
    "As exportações os distinguem por ele. Renomeie um dos arquivos.",
  ],
  getRelated: getFirstOccurrenceNotes,
});

const duplicateOwner = defineRule<{ entity: string; owner: string }>({
  code: "E081",
  severity: "error",
  en: ({ entity, owner }) => [
    `The project ${quoteText(owner)} already identifies ${quoteText(entity)}`,
    "An entity has one owner. Write `REFERS TO` here.",
  ],
  pt: ({ entity, owner }) => [
    `O projeto ${quoteText(owner)} já identifica ${quoteText(entity)}`,
    "Uma entidade tem um só dono. Escreva `REFERS TO` aqui.",
  ],
});

const entityTypeMismatch = defineRule<{ entity: string; type: string; first: Location }>({
  code: "E082",
  severity: "error",
  en: ({ entity, type }) => [
    `Another field for ${quoteText(entity)} has the type ${type}`,
    "Give all the fields of an entity one type.",
  ],
  pt: ({ entity, type }) => [
    `Outro campo de ${quoteText(entity)} tem o tipo ${type}`,
    "Dê o mesmo tipo a todos os campos de uma entidade.",
  ],
  getRelated: getFirstOccurrenceNotes,
});

const unresolvedLink = defineRule<{ link: Link; owner: EntityOwner | undefined }>({
  code: "W083",
  severity: "warning",
  en: ({ link }) => [
    `No source identifies the ${link.entity} ${quoteText(link.value)}`,
    "The value must match exactly, in case too.",
  ],
  pt: ({ link }) => [
    `Nenhuma fonte identifica ${link.entity} ${quoteText(link.value)}`,
    "O valor deve ser idêntico, inclusive nas maiúsculas.",
  ],
  getFixes({ link, owner }, location) {
    const key = link.isInline &&
      owner?.sources.keys().find((key) => toCaselessKey(key) === toCaselessKey(link.value));
    return key ? [createReplacementFix(location, key)] : [];
  },
});

export function reportUnlinkedReferences(template: Template, report: DiagnosticSink): void {
  const referringFields = [...template.fields.values()].filter((spec) => spec.refersTo);
  for (const [entity, [first]] of Map.groupBy(referringFields, (spec) => spec.refersTo!)) {
    report(unlinkedReference, findFieldProperty(first.node, "REFERS")!, { entity });
  }
}

export function checkLinks({ members, owners, links }: Linkage, report: DiagnosticSink<Location>): void {
  const locateProjectHeader = ({ project: { manifest } }: LinkedProject) =>
    manifest!.file.toLocation(manifest!.header);
  forEachDuplicate(members, ({ alias }) => toCaselessKey(alias), (duplicate, first) => {
    report(duplicateAlias, locateProjectHeader(duplicate), {
      alias: duplicate.alias,
      first: locateProjectHeader(first),
    });
  });

  const fields: { entity: string; spec: FieldSpec; typeLocation: Location }[] = [];
  for (const member of members) {
    const { template } = member.project;
    for (const spec of template.getFields("SOURCE")) {
      for (const entity of new Set([spec.identifies, spec.refersTo])) {
        if (entity) fields.push({ entity, spec, typeLocation: template.file.toLocation(spec.typeToken) });
      }
      const owner = spec.identifies && owners.get(spec.identifies)!.member;
      if (!owner || owner === member) continue;
      report(duplicateOwner, template.file.toLocation(findFieldProperty(spec.node, "IDENTIFIES")!), {
        entity: spec.identifies,
        owner: owner.alias,
      });
    }
  }
  forEachDuplicate(fields, ({ entity }) => entity, ({ entity, spec, typeLocation }, first) => {
    if (spec.type !== first.spec.type) {
      report(entityTypeMismatch, typeLocation, { entity, type: first.spec.type, first: first.typeLocation });
    }
  });
  for (const link of links) {
    if (!link.to) report(unresolvedLink, link.location, { link, owner: owners.get(link.entity) });
  }
}

export const RULES = [unlinkedReference, duplicateAlias, duplicateOwner, entityTypeMismatch, unresolvedLink];
