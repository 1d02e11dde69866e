import type { Row } from "@/api/client";

/** What a step can do, and the value that each begins with. */
export const BLANKS: Row = { say: "", wait: "1h", simulate: {}, order: "pay", event: {}, begin: true, hand_back: true };

export const actionOf = (step: Row): string => Object.keys(BLANKS).find((name) => step[name] != null) ?? "say";
