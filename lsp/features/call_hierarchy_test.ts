import assert from "node:assert/strict";
import { createFeatureFixture } from "../../testdata/support/features.ts";
import { getIncomingCalls, getOutgoingCalls } from "./call_hierarchy.ts";
import { prepareHierarchy } from "./hierarchy_item.ts";

Deno.test("the call hierarchy returns chain edges with their relation and excerpts", () => {
  const { context, getRangeText } = createFeatureFixture(`
-- a.syn --
ITEM @a
    quote: We lend tools.
    chain: Time -> ENABLES -> Tr$0ust -> LIMITS -> Theft
END ITEM
ITEM @a
    chain: time -> ENABLES -> Trust
    path: Rain -> Trust
END ITEM
`);
  const [trust] = prepareHierarchy(context);
  const incoming = getIncomingCalls(context, trust);
  assert.deepEqual(
    incoming.map((
      { from, fromRanges },
    ) => [from.name, from.detail, fromRanges.map((value) => getRangeText(value))]),
    [
      ["Time", "ENABLES · 2 excerpts · We lend tools.", ["Time", "time"]],
      ["Rain", "1 excerpt", ["Rain"]],
    ],
  );
  assert.deepEqual(getOutgoingCalls(context, trust).map(({ to }) => to.name), ["Theft"]);
  assert.deepEqual(getOutgoingCalls(context, incoming[1].from).map(({ to }) => to.name), ["Trust"]);
});
