<script setup lang="ts">
import { api } from "@/api/client";
import PageFrame from "@/components/PageFrame.vue";
import FormCard from "@/forms/FormCard.vue";
import { t } from "@/i18n";
import { me } from "@/session";
</script>

<template>
  <PageFrame>
    <FormCard
      v-if="me?.staff"
      :title="t('people.changePassword')"
      :form="{ schema: 'PasswordChange' }"
      :load="async () => ({})"
      :submit="(body) => api.POST('/api/me/password', { body })"
    />
    <el-empty v-else class="card" :description="t('people.noAccount')" :image-size="72" />
  </PageFrame>
</template>
