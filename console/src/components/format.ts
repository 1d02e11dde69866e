import { language } from "@/i18n";

export const NOTHING = "—";

const locale = () => (language.value === "zh" ? "zh-CN" : "en-GB");

/** In the browser's time zone. */
export function moment(value: string | null | undefined): string {
  if (!value) return NOTHING;
  return new Date(value).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" });
}

const UNITS = [
  ["day", 86_400],
  ["hour", 3_600],
  ["minute", 60],
  ["second", 1],
] as const;

export function ago(value: string): string {
  const seconds = (new Date(value).getTime() - Date.now()) / 1000;
  const [unit, size] = UNITS.find(([, size]) => Math.abs(seconds) >= size) ?? UNITS[3];
  return new Intl.RelativeTimeFormat(locale(), { numeric: "auto", style: "short" }).format(
    Math.trunc(seconds / size),
    unit,
  );
}

/** Amounts come as decimal strings, and are formatted without passing through a float. */
export function money(amount: string | number | null | undefined, currency = "CNY"): string {
  if (amount == null) return NOTHING;
  const format = new Intl.NumberFormat(locale(), { style: "currency", currency, currencyDisplay: "narrowSymbol" });
  return format.format(amount as number);
}

export function count(value: number | null | undefined): string {
  return value == null ? NOTHING : value.toLocaleString(locale());
}

export function percent(share: number | null | undefined): string {
  return share == null ? NOTHING : share.toLocaleString(locale(), { style: "percent", maximumFractionDigits: 1 });
}

/** Newest first, such as 2027-01. By UTC, as use is recorded. */
export function recentMonths(): string[] {
  const now = new Date();
  return Array.from({ length: 24 }, (_, back) =>
    new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() - back)).toISOString().slice(0, 7),
  );
}
