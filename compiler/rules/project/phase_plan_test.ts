import { testConformanceSpans } from "../../../testdata/support/diagnostics.ts";

testConformanceSpans({
  "next-phase-bundle-split": ["tone"],
  "next-phase-field-scope": ["also"],
  "next-phase-field-twice": ["quote"],
  "next-phase-input-early": ["quote"],
  "next-phase-required-unproduced": ["PROJECT commute"],
});
