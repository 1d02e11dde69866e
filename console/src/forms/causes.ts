/** The server words a schema's refusals in English, for programmers. These are put in the reader's words. */

import { inOwnLanguage } from "@/api/wording";
import { t } from "@/i18n";

const CAUSES = {
  required: /^Field required$|^String should have at least 1 character$/,
  short: /^String should have at least (\d+) characters$/,
  long: /^String should have at most (\d+) characters?$/,
  few: /^\w+ should have at least (\d+) items? after validation/,
  many: /^\w+ should have at most (\d+) items? after validation/,
  least: /^Input should be greater than or equal to (\S+)$/,
  most: /^Input should be less than or equal to (\S+)$/,
  above: /^Input should be greater than (\S+)$/,
  below: /^Input should be less than (\S+)$/,
  number: /^Input should be a valid (?:decimal|number|integer)/,
  pattern: /^String should match pattern/,
};

export function worded(cause: string): string {
  for (const [name, pattern] of Object.entries(CAUSES)) {
    const found = pattern.exec(cause);
    if (found) return t(`cause.${name}`, { limit: found[1] });
  }
  return inOwnLanguage(cause);
}
