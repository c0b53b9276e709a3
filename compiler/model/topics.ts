import { appendToGroup } from "../base/collections.ts";
import { toExactKey } from "../syntax/names.ts";
import type { Block } from "./block.ts";
import { getTopicValues } from "./codebook.ts";
import type { Project } from "./project.ts";

/** Maps the first source text of each topic to its concepts in load order. */
export function groupConceptsByTopic({ codebook }: Project): Map<string, Block[]> {
  const displayNames = new Map<string, string>();
  const topics = new Map<string, Block[]>();
  for (const concept of codebook.concepts.values()) {
    for (const { content } of getTopicValues(concept)) {
      const topic = displayNames.get(toExactKey(content.text)) ?? content.text;
      displayNames.set(toExactKey(topic), topic);
      if (topics.get(topic)?.at(-1) !== concept) appendToGroup(topics, topic, concept);
    }
  }
  return topics;
}
