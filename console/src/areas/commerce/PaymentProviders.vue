<!-- Setting up, testing and removing WeChat Pay and Alipay. It needs an admin, and takes no props. -->
<script setup lang="ts">
import { reactive, ref } from "vue";

import { api, everything, got, type Row } from "@/api/client";
import CopyText from "@/components/CopyText.vue";
import { confirmed, done, useAction, useLoaded } from "@/components/feedback";
import ValueView from "@/components/ValueView.vue";
import FormDialog from "@/forms/FormDialog.vue";
import { t, valueLabel } from "@/i18n";

const PROVIDERS = {
  wechat_pay: { schema: "WechatMerchant", shown: ["mchid", "appid"] },
  alipay: { schema: "AlipayMerchant", shown: ["app_id", "seller_id"] },
};
type Name = keyof typeof PROVIDERS;
const SECRETS = ["private_key", "api_v3_key", "app_secret"];
// A one-line box would drop the line breaks of a pasted key.
const fields = { private_key: { rows: 3 }, public_key: { rows: 3 }, "public_keys[]": { rows: 3 } };

const {
  data: saved,
  error,
  reload,
} = useLoaded(async () => {
  const found = await everything((query) => api.GET("/api/payment-providers", { params: { query } }));
  return Object.fromEntries(found.map(({ name, spec }) => [name, spec])) as Row;
});
const [editing, results] = [ref<Name>(), reactive<Row>({})];

const part = (name: Name, keep: (key: string) => boolean) =>
  Object.fromEntries(Object.entries(saved.value?.[name] ?? {}).filter(([key]) => keep(key)));
const summary = (name: Name) => ({
  ...part(name, (key) => PROVIDERS[name].shown.includes(key)),
  methods: saved.value![name].methods.map((method: string) => valueLabel(method, "methods")),
});

async function save(body: never) {
  await api.PUT(`/api/payment-providers/${editing.value!}`, { body });
  delete results[editing.value!];
  await reload();
}

const { busy, run: test } = useAction(async (name: Name) => {
  results[name] = await got(api.POST("/api/payment-providers/{name}/test", { params: { path: { name } } }));
});

async function remove(name: Name) {
  if (!(await confirmed(t("commerce.removeProvider"), t("action.delete")))) return;
  await api.DELETE("/api/payment-providers/{name}", { params: { path: { name } } });
  done(t("common.deleted"));
  delete results[name];
  await reload();
}
</script>

<template>
  <el-alert v-if="error" :title="error" type="error" :closable="false" />
  <div v-else-if="saved" class="providers">
    <section v-for="(_, name) in PROVIDERS" :key="name" class="card stack" :aria-label="valueLabel(name, 'provider')">
      <div class="row">
        <strong class="grow">{{ valueLabel(name, "provider") }}</strong>
        <template v-if="saved[name]">
          <el-button :loading="busy" @click="test(name)">{{ t("action.test") }}</el-button>
          <el-button @click="editing = name">{{ t("action.edit") }}</el-button>
          <el-button type="danger" plain @click="remove(name)">{{ t("action.delete") }}</el-button>
        </template>
        <el-button v-else type="primary" @click="editing = name">{{ t("form.setUp") }}</el-button>
      </div>
      <ValueView v-if="saved[name]" :value="summary(name)" scope="commerce" />
      <span v-else class="muted">{{ t(`commerce.needs.${name}`) }}</span>
      <template v-if="results[name]">
        <el-alert
          :type="results[name].ok ? 'success' : 'error'"
          :title="t(results[name].ok ? 'commerce.testPassed' : 'commerce.testFailed')"
          :description="results[name].problems.join('\n')"
          :closable="false"
        />
        <el-alert
          v-if="results[name].warnings.length"
          type="warning"
          :title="t('commerce.notPublic')"
          :closable="false"
        />
        <div>
          <div class="muted">{{ t("commerce.notifyUrl") }}</div>
          <CopyText :text="results[name].notify_url" />
        </div>
      </template>
    </section>
  </div>
  <FormDialog
    v-if="editing"
    :title="valueLabel(editing, 'provider')"
    :form="{
      schema: PROVIDERS[editing].schema,
      scope: 'commerce',
      advanced: ['base_url', 'authorize_url', 'token_url'],
      fields,
    }"
    :initial="part(editing, (key) => !SECRETS.includes(key))"
    :submit="save"
    @close="editing = undefined"
  >
    <template v-if="saved?.[editing]" #before>
      <el-alert :title="t('commerce.secretsAgain')" type="info" :closable="false" />
    </template>
  </FormDialog>
</template>

<style scoped>
.providers {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(340px, 100%), 1fr));
  align-items: start;
  gap: 16px;
}
</style>
