<script setup lang="ts">
import { load, submit } from "@/areas/people/policy";
import ServiceHours from "@/areas/people/ServiceHours.vue";
import PageFrame from "@/components/PageFrame.vue";
import FormCard from "@/forms/FormCard.vue";
import { t } from "@/i18n";

const CARDS = { escalation: ["answer_within", "urgent_within", "request_within"], pilot: ["pilot"] };
</script>

<template>
  <PageFrame>
    <ServiceHours />
    <FormCard
      v-for="(only, name) in CARDS"
      :key="name"
      :title="t(`people.${name}`)"
      :form="{ schema: 'InboxPolicy', only }"
      :load
      :submit
    />
  </PageFrame>
</template>
