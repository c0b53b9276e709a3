import { testConformanceSpans } from "../../../testdata/support/diagnostics.ts";

testConformanceSpans({
  "next-parent-list-gap": [",", ","],
  "next-parent-repeated": ["Vehicle"],
  "next-parent-undefined": ["vehicel"],
});
