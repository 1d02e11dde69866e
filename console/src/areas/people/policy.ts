import { settingsOf } from "@/components/settings";

export const { load, submit } = settingsOf("inbox");
