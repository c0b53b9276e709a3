import { testTemplateErrors } from "../../../testdata/support/diagnostics.ts";

testTemplateErrors([
  ["TYPE SCALE FORMAT 0-10 END FIELD", "2 E052 0-10", "TYPE SCALE FORMAT [0..10] END FIELD"],
  ["TYPE CHAIN\n  ARITY ≥ 2\nEND FIELD", "3 E053 ≥", "TYPE CHAIN\n  ARITY >= 2\nEND FIELD"],
]);
