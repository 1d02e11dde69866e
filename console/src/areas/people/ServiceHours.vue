<!-- When staff are there. It loads and saves by itself. -->
<script setup lang="ts">
import { load, submit } from "@/areas/people/policy";
import FormCard from "@/forms/FormCard.vue";
import { t } from "@/i18n";
</script>

<template>
  <FormCard :title="t('people.hours')" :form="{ schema: 'InboxPolicy', only: ['hours', 'closed_on'] }" :load :submit />
</template>
