<script setup lang="ts">
import type { Row } from "@/api/client";
import PageFrame from "@/components/PageFrame.vue";
import { settingsOf } from "@/components/settings";
import FormCard from "@/forms/FormCard.vue";
import type { FormProps } from "@/forms/schema";
import { t } from "@/i18n";

const profile: FormProps = {
  schema: "MemoryPolicy",
  scope: "settings",
  only: ["profile_fields", "shown_fields", "shown_variables"],
  // Fine points of reading a value, which are kept as the API or a pack set them.
  hidden: ["cues", "minimum", "maximum", "per", "future"],
  fields: { description: { schema: { maxLength: 0 } }, choices: { shown: (field: Row) => field.type === "choice" } },
};
</script>

<template>
  <PageFrame>
    <FormCard
      :title="t('settings.summary')"
      :form="{
        schema: 'MemoryPolicy',
        scope: 'settings',
        only: ['enabled', 'pause_seconds', 'half_life_days', 'context_tokens'],
      }"
      v-bind="settingsOf('memory')"
    />
    <FormCard :title="t('settings.profile')" :form="profile" v-bind="settingsOf('memory')" />
  </PageFrame>
</template>
