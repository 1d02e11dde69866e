<script setup lang="ts">
import { ref, useTemplateRef } from "vue";

import { api, got, type Page, type Row } from "@/api/client";
import CopyText from "@/components/CopyText.vue";
import { useAction } from "@/components/feedback";
import PageFrame from "@/components/PageFrame.vue";
import type { FormProps } from "@/forms/schema";
import SchemaForm from "@/forms/SchemaForm.vue";
import { t } from "@/i18n";

import CheckResult from "./CheckResult.vue";
import { MODEL_FORM, scope } from "./shared";

// A chat model may neither see nor hear, and calls follow the chain for replies.
const LEFT_UNSET = ["vision", "transcribe", "outbound_dialogue"];

const fields = useTemplateRef("fields");
const [step, value, check] = [ref(0), ref<Row>({}), ref<Row>()];
const [tenant, admin] = [ref<Row>({}), ref<Row>({})];

async function useModel(body: never) {
  const tried = (check.value = await got<Row>(api.POST("/api/model-tests", { body })));
  if (tried.problem) return;
  const name = tried.name.replace(/[^\w.:-]/g, "-").slice(0, 100);
  await api.PUT("/api/models/{name}", { params: { path: { name } }, body });
  const scenes = (await got<Page>(api.GET("/api/scenes"))).items;
  for (const { scene } of scenes.filter((each) => !each.standard.length && !LEFT_UNSET.includes(each.scene))) {
    await api.PUT("/api/scenes/{scene}", { params: { path: { scene } }, body: { standard: [name] } });
  }
  next();
}

async function addTenant(body: never) {
  tenant.value = { ...value.value, ...(await got(api.POST("/api/tenants", { body }))) };
  next();
}

async function addAdmin(body: never) {
  const path = { tenant_id: tenant.value.id };
  admin.value = await got(api.POST("/api/tenants/{tenant_id}/admins", { params: { path }, body }));
  next();
}

const STEPS: { name: string; form: FormProps; submit: (body: never) => Promise<void> }[] = [
  { name: "model", form: { ...MODEL_FORM, advanced: MODEL_FORM.only!.slice(4) }, submit: useModel },
  { name: "tenant", form: { schema: "NewTenant", scope, only: ["name", "slug"] }, submit: addTenant },
  { name: "admin", form: { schema: "NewAdmin", scope }, submit: addAdmin },
];

function next() {
  [step.value, value.value] = [step.value + 1, {}];
}

const { busy, run } = useAction(() => {
  check.value = undefined;
  return fields.value!.send(STEPS[step.value].submit);
});
const address = `${location.origin}${import.meta.env.BASE_URL}`;
</script>

<template>
  <PageFrame>
    <section class="card stack narrow">
      <el-steps :active="step" finish-status="success" align-center>
        <el-step v-for="{ name } in STEPS" :key="name" :title="t(`platform.start.${name}`)" />
      </el-steps>
      <CheckResult v-if="check" :check />
      <form v-if="step < STEPS.length" class="stack" @submit.prevent="run">
        <div>{{ t(`platform.start.${STEPS[step].name}About`) }}</div>
        <SchemaForm :key="step" ref="fields" v-model="value" :form="STEPS[step].form" />
        <div class="row">
          <el-button type="primary" native-type="submit" :loading="busy">
            {{ t(step ? "platform.start.continue" : "platform.start.testAndContinue") }}
          </el-button>
          <el-button v-if="!step" text :disabled="busy" @click="((check = undefined), next())">
            {{ t("platform.start.skip") }}
          </el-button>
        </div>
      </form>
      <template v-else>
        <strong>{{ t("platform.start.ready", tenant) }}</strong>
        <div>{{ t("platform.start.signIn", { slug: tenant.slug, username: admin.username }) }}</div>
        <CopyText :text="address" />
        <div>{{ t("platform.keyShownOnce", tenant) }}</div>
        <CopyText :text="tenant.api_key" />
        <div class="row">
          <el-button type="primary" @click="$router.push({ name: 'staff' })">
            {{ t("platform.start.ownAccount") }}
          </el-button>
          <el-button @click="$router.push({ name: 'tenants' })">{{ t("page.tenants.title") }}</el-button>
        </div>
      </template>
    </section>
  </PageFrame>
</template>

<style scoped>
.narrow {
  max-width: 760px;
}
</style>
