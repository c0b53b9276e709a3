import { testConformanceSpans } from "../../../testdata/support/diagnostics.ts";

testConformanceSpans({
  "next-alias-of-alias": ["bike"],
  "next-alias-self": ["Bike"],
  "next-alias-several": ["moped"],
  "next-alias-with-fields": ["also"],
});
