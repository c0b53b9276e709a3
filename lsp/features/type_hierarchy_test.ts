import assert from "node:assert/strict";
import { createFeatureFixture } from "../../testdata/support/features.ts";
import { prepareHierarchy } from "./hierarchy_item.ts";
import { getSubtypes, getSupertypes } from "./type_hierarchy.ts";

Deno.test("the type hierarchy combines roles and parent chains, and resolves aliases", () => {
  const { context } = createFeatureFixture(`
-- t.synt --
ONTOLOGY FIELDS OPTIONAL kind_of, part_of, use, parent END ONTOLOGY FIELDS
FIELD kind_of TYPE CODE SCOPE ONTOLOGY ROLE HIERARCHY KIND END FIELD
FIELD part_of TYPE CODE SCOPE ONTOLOGY ROLE HIERARCHY PART END FIELD
FIELD use TYPE CODE SCOPE ONTOLOGY ROLE USE END FIELD
FIELD parent TYPE TEXT SCOPE ONTOLOGY END FIELD
-- c.syno --
ONTOLOGY vehicle
END ONTOLOGY
ONTOLOGY bicycle
    kind_of: vehicle
    parent: bicycle -> Machine
END ONTOLOGY
ONTOLOGY wheel
    part_of: bike
END ONTOLOGY
ONTOLOGY bi$0ke
    use: bicycle
END ONTOLOGY
`);
  const [item] = prepareHierarchy(context);
  const summarizeItems = (items) => items.map(({ name, detail }) => [name, detail]);
  assert.deepEqual([item.name, item.data], ["bicycle", { concept: "bicycle" }]);
  assert.deepEqual(summarizeItems(getSupertypes(context, item)), [["Machine", undefined], [
    "vehicle",
    "KIND",
  ]]);
  assert.deepEqual(summarizeItems(getSubtypes(context, item)), [["wheel", "PART"]]);
});
