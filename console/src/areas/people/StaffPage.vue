<script setup lang="ts">
import StaffList from "@/areas/people/StaffList.vue";
import CopyText from "@/components/CopyText.vue";
import PageFrame from "@/components/PageFrame.vue";
import { t } from "@/i18n";
import { me } from "@/session";
</script>

<template>
  <PageFrame>
    <StaffList />
    <section v-if="me?.tenant" class="card">
      <h2>{{ t("people.signInWith") }}</h2>
      <CopyText :text="me.tenant.slug" />
    </section>
  </PageFrame>
</template>
