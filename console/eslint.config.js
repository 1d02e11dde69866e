import { defineConfigWithVueTs, vueTsConfigs } from "@vue/eslint-config-typescript";
import vue from "eslint-plugin-vue";

export default defineConfigWithVueTs(
  { ignores: ["src/api/schema.d.ts"] },
  vue.configs["flat/essential"],
  vueTsConfigs.recommended,
  // Customers' text stays text.
  { rules: { "vue/no-v-html": "error" } },
);
