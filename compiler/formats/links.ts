import type { LinkEnd } from "../model/links.ts";

export function formatQualifiedBibref({ member, source }: LinkEnd): string {
  return `${member.alias}:@${source.key}`;
}
