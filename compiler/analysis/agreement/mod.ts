/**
 * Intercoder agreement, and blind copies for a second coder.
 *
 * @module
 */

export { DEFAULT_SEED } from "./blind_copy.ts";
export type { BinaryAgreement, Coefficients } from "./coefficients.ts";
export type { CoderDecision, Disagreement } from "./disagreements.ts";
export type { FieldAgreement } from "./ratings.ts";
export { AGREEMENT_UNITS, type AgreementReport } from "./report.ts";
