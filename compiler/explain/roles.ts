/** Template fields with a `ROLE`, for the examples on structured codebooks. */

import type { Example } from "./example.ts";
import { formatClauses, formatField, joinExampleLines } from "./notation.ts";

export const formatConceptField = (header: string, ...body: string[]): string =>
  formatField(header, "SCOPE ONTOLOGY", ...body);

const ROLE_FIELDS = {
  term: formatConceptField("term TYPE TEXT", "ROLE LABEL PREFERRED"),
  also: formatConceptField("also TYPE TEXT", "ROLE LABEL ALTERNATIVE"),
  kind_of: formatConceptField("kind_of TYPE CODE", "ROLE HIERARCHY KIND"),
  part_of: formatConceptField("part_of TYPE CODE", "ROLE HIERARCHY PART"),
  use: formatConceptField("use TYPE CODE", "ROLE USE"),
};

/** Returns an example that adds the role fields `names` to the base template. */
export function createRoleExample(...names: (keyof typeof ROLE_FIELDS)[]): Example {
  return {
    conceptClauses: formatClauses("ONTOLOGY", `OPTIONAL description, topic, ${names.join(", ")}`),
    newFields: joinExampleLines(...names.map((name) => ROLE_FIELDS[name])),
  };
}
