/**
 * The server words its refusals and findings in English. `chinese.json` translates them clause by clause, and a clause
 * that it lacks stays as it is. There, `*` is a part that is carried over in order, and `{2}` the second such part.
 */

import CHINESE from "@/api/chinese.json";
import { language, valueLabel } from "@/i18n";

const literal = (text: string) => text.replace(/[.?()]/g, "\\$&");
// The longest wording first, so that a general form never hides a particular one.
const FORMS = Object.entries(CHINESE)
  .toSorted(([a], [b]) => b.length - a.length)
  .map(([english, chinese]) => [new RegExp(`^${literal(english).replaceAll("*", "(.+?)")}$`), chinese] as const);
const LONGEST = 2000;

function translated(clause: string): string | undefined {
  for (const [pattern, chinese] of clause.length > LONGEST ? [] : FORMS) {
    const parts = pattern.exec(clause)?.slice(1);
    if (!parts) continue;
    let next = 0;
    return chinese.replace(/\*|\{(\d)\}/g, (_hole, place?: string) => {
      const part = parts[place ? Number(place) - 1 : next++];
      // A part between backticks is the user's own name for something.
      return clause.includes(`\`${part}\``) ? part : inChinese(/^[a-z_]+$/.test(part) ? nounOrValue(part) : part);
    });
  }
}

const nounOrValue = (word: string) => translated(word) ?? valueLabel(word, "status");

function inChinese(clause: string): string {
  // A field's path or a column's header may come first. Forms find their fields by it.
  const [, place, cause] = /^([^\s:]+: )(.*)$/s.exec(clause) ?? [];
  return place ? place + inChinese(cause) : (translated(clause) ?? clause.replace(/`(.*?)`/g, "“$1”"));
}

export function inOwnLanguage(said: string): string;
export function inOwnLanguage(said?: string | null): string | undefined;
export function inOwnLanguage(said?: string | null): string | undefined {
  if (!said || language.value !== "zh") return said ?? undefined;
  const clauses = said.split("; ").map(inChinese);
  return clauses.join("; ").replace(/(?<=[^ -~]); (?![\w.[\]-]+: )/g, "；");
}
