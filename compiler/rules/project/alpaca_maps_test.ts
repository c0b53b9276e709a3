import { testConformanceSpans } from "../../../testdata/support/diagnostics.ts";

testConformanceSpans({
  "next-alpaca-answer-in-input": ["code"],
  "next-alpaca-field-repeated": ["quote"],
  "next-alpaca-field-scope": ["also"],
  "next-alpaca-field-unknown": ["qoute"],
  "next-alpaca-instruction": ["EXPORT ALPACA neither", 'INSTRUCTION "Code this passage."'],
  "next-alpaca-no-output": ["EXPORT ALPACA"],
  "next-alpaca-qualifier-dropped": ["EXPORT ALPACA"],
  "next-alpaca-qualifier-unmapped": ["chain"],
  "next-alpaca-target": ["FROM quote", "QUESTION"],
  "next-alpaca-two-bundles": ["hunch"],
});
