/** The required, allowed and forbidden properties of each field type, derived from the rules' tables. */

import { ROLES } from "../model/roles.ts";
import { REQUIRED_PROPERTIES, RESTRICTED_PROPERTIES } from "../rules/template/definitions.ts";
import { type FieldType, PROPERTIES, type Property } from "../syntax/keywords.ts";

export interface TypeProperties {
  required: Property[];
  allowed: Property[];
  forbidden: Property[];
}

export function getTypeProperties(type: FieldType): TypeProperties {
  const required = PROPERTIES.filter((property) => REQUIRED_PROPERTIES[type]?.property === property);
  const forbidden = RESTRICTED_PROPERTIES.filter(({ types }) => !types.includes(type)).map(({ property }) =>
    property
  );
  if (!Object.values(ROLES).some((role) => role.type === type)) forbidden.push("ROLE");
  const allowed = PROPERTIES.filter((property) =>
    !required.includes(property) && !forbidden.includes(property)
  );
  return { required, allowed, forbidden };
}
