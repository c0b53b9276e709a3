/** Must equal `version` in deno.json; `version_test.ts` checks this. */
export const VERSION = "1.0.0";
