<script setup lang="ts">
import PageFrame from "@/components/PageFrame.vue";
import { settingsOf } from "@/components/settings";
import FormCard from "@/forms/FormCard.vue";
import { t } from "@/i18n";

import { ZONES } from "./zones";
</script>

<template>
  <PageFrame>
    <FormCard
      :title="t('settings.basics')"
      :form="{
        schema: 'TenantSettings',
        scope: 'settings',
        only: ['language', 'timezone', 'latency_mode', 'max_discount_percent', 'personalisation'],
        fields: { timezone: ZONES, latency_mode: { placeholder: t('settings.serversMode') } },
      }"
      v-bind="settingsOf()"
    />
    <FormCard
      :title="t('settings.outreach')"
      :form="{ schema: 'OutreachPolicy', scope: 'settings' }"
      v-bind="settingsOf('outreach')"
    />
    <FormCard
      :title="t('settings.review')"
      :form="{ schema: 'ReviewPolicy', scope: 'settings' }"
      v-bind="settingsOf('review')"
    />
  </PageFrame>
</template>
