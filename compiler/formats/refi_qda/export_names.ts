/** Resolves the exported name and GUID of each entity. Those recorded by an import take precedence. */

import { SynesisError } from "../../base/errors.ts";
import { join } from "../../base/paths.ts";
import { DEFAULT_FIELDS, type FieldPurpose, isDefaultField } from "../../import/default_fields.ts";
import type { Block } from "../../model/block.ts";
import type { FieldSpec } from "../../model/field_spec.ts";
import type { Project } from "../../model/project.ts";
import { readProjectFile } from "../project_file.ts";
import { type NameKind, NameRegistry, NAMES_FILE } from "./name_registry.ts";
import type { Identity } from "./refi_project.ts";
import { deriveGuid } from "./write_xml.ts";

const GUID_PATTERN = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;

export class ExportNames {
  /** The names that the import of this project recorded. */
  readonly importedNames: NameRegistry;
  /** The entities whose exported name differs from their name in the project. */
  readonly renamedEntities = new NameRegistry();
  readonly #defaultFields = new Map<FieldPurpose, FieldSpec | undefined>();
  readonly #identities = new Map<string, Identity>();
  readonly #guidOwners = new Map<string, string>();

  constructor(project: Project) {
    const { template } = project;
    this.importedNames = loadRegistry(project);
    const isImported = template.fields.has("guid") || template.fields.has("source_guid");
    for (const purpose of Object.keys(DEFAULT_FIELDS) as FieldPurpose[]) {
      const specs = template.getFields(DEFAULT_FIELDS[purpose].scope);
      this.#defaultFields.set(
        purpose,
        specs.find((spec) => isDefaultField(spec, purpose)) ??
          specs.find(({ name }) => isImported && name === purpose),
      );
    }
  }

  /** The field that an import defined for `purpose`. */
  getField(purpose: FieldPurpose): FieldSpec | undefined {
    return this.#defaultFields.get(purpose);
  }

  getTexts(block: Block | undefined, purpose: FieldPurpose): string[] {
    const spec = this.getField(purpose);
    return spec && block ? block.getValues(spec.name).map(({ content }) => content.text) : [];
  }

  /** Resolves an entity without a block. Several keys may refer to one entity, such as a set of codes and sources. */
  resolveIdentity(kind: NameKind, key: string, defaultName = key): Identity {
    const cacheKey = `${kind}\n${key}`;
    if (!this.#identities.has(cacheKey)) {
      const { name = defaultName, guid } = this.importedNames.get(kind, key) ?? {};
      this.#identities.set(
        cacheKey,
        this.registerIdentity(kind, key, { name, guid }, deriveGuid(kind, name)),
      );
    }
    return this.#identities.get(cacheKey)!;
  }

  /** Returns `original`, with `derivedGuid` if its GUID is absent, malformed or repeated by a copied block. */
  registerIdentity(kind: NameKind, key: string, original: Partial<Identity>, derivedGuid: string): Identity {
    const { name = key } = original;
    const originalGuid = original.guid?.toLowerCase() ?? "";
    const guid =
      [originalGuid, derivedGuid].find((candidate) =>
        GUID_PATTERN.test(candidate) && (this.#guidOwners.get(candidate) ?? derivedGuid) === derivedGuid
      ) ?? deriveGuid("duplicate", derivedGuid);
    this.#guidOwners.set(guid, derivedGuid);
    if (name !== key) this.renamedEntities.add({ kind, key, name, guid });
    return { name, guid };
  }
}

function loadRegistry(project: Project): NameRegistry {
  if (!project.fileSystem.getInfo(join(project.root, NAMES_FILE))) return new NameRegistry();
  const registry = NameRegistry.parse(readProjectFile(project, NAMES_FILE));
  if (registry) return registry;
  throw new SynesisError("invalid-file", {
    en:
      `${NAMES_FILE} is not a JSON list of names. Restore it, or delete it to export the project's own names`,
    pt:
      `${NAMES_FILE} não é uma lista JSON de nomes. Restaure-o, ou apague-o para exportar os nomes do projeto`,
  });
}
