import { testItemErrors } from "../../../testdata/support/diagnostics.ts";

testItemErrors([
  [
    "  chain: A --> LIMITS - > B\nEND ITEM",
    "4 E013 A --> LIMITS - > B",
    "  chain: A -> LIMITS -> B\nEND ITEM",
  ],
  [
    "  chain: A → ENABLES -> B\nEND ITEM",
    "4 E013 A → ENABLES -> B",
    "  chain: A -> ENABLES -> B\nEND ITEM",
  ],
  ["  chain: A -> B\nEND ITEM", "4 E009 A -> B", "  chain: A -> ENABLES -> B\nEND ITEM"],
  ["  chain: A -> limits -> B\nEND ITEM", "4 E010 limits", "  chain: A -> LIMITS -> B\nEND ITEM"],
]);
