<!-- For the platform role: whose list is shown. With `everyone`, no industry means the platform's own. -->
<script setup lang="ts">
import { api, everything } from "@/api/client";
import { usePicker } from "@/components/pickers";
import { language, t } from "@/i18n";

defineProps<{ everyone?: boolean }>();
const industry = defineModel<string>();

const { options } = usePicker(async () => {
  const packs = await everything(() => api.GET("/api/industries", { params: { query: { language: language.value } } }));
  return packs.map(({ slug, name }) => ({ value: slug, label: name }));
});
</script>

<template>
  <el-select
    v-model="industry"
    :options
    :placeholder="t('knowledge.everyIndustry')"
    :aria-label="t('knowledge.industry')"
    :clearable="everyone"
    style="width: 220px"
    allow-create
    default-first-option
    filterable
  />
</template>
