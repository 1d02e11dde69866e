<script setup lang="ts">
import { api, got, token, type Row } from "@/api/client";
import ServiceHours from "@/areas/people/ServiceHours.vue";
import StaffList from "@/areas/people/StaffList.vue";
import FormCard from "@/forms/FormCard.vue";
import { t } from "@/i18n";
import { me } from "@/session";

const tenant: string = me.value!.tenant!.slug;

/** The new token reloads the page, which comes back to this step. */
async function makeOwn({ name, username, password }: Row) {
  await api.POST("/api/staff", { body: { name, username, password, role: "admin" } });
  token.value = (await got(api.POST("/api/sign-in", { body: { tenant, username, password } }))).token;
}
</script>

<template>
  <FormCard
    v-if="!me?.staff"
    :title="t('wizard.ownAccount')"
    :form="{
      schema: 'NewAccount',
      scope: 'staff',
      only: ['name', 'username', 'password'],
      fields: { password: { schema: { format: 'password' } } },
    }"
    :load="async () => ({})"
    :submit="makeOwn"
  />
  <el-alert :title="t('wizard.signInWith', { tenant })" type="info" :closable="false" show-icon />
  <StaffList />
  <ServiceHours />
</template>
