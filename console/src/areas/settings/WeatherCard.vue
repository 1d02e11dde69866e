<script setup lang="ts">
import { ref } from "vue";

import { api, ApiError, got, type Row } from "@/api/client";
import { confirmed, useLoaded } from "@/components/feedback";
import TryBox from "@/components/TryBox.vue";
import ValueView from "@/components/ValueView.vue";
import FormDialog from "@/forms/FormDialog.vue";
import { t, valueLabel } from "@/i18n";
import { isAdmin } from "@/session";

import { unmasked } from "./integrations";

const editing = ref(false);
const {
  data: provider,
  error,
  reload,
} = useLoaded(() =>
  got(api.GET("/api/weather")).then(unmasked, (failure) => {
    if (!(failure instanceof ApiError && failure.status === 404)) throw failure;
    return undefined;
  }),
);

const shown = (spec: Row) => spec.provider === "qweather";
const fields = { base_url: { shown, rows: 0 }, project_id: { shown }, key_id: { shown } };
const nameOf = () => valueLabel(provider.value!.provider, "provider");

async function remove() {
  if (await confirmed(t("common.deleteAsk", { name: nameOf() }), t("action.delete")))
    await api.DELETE("/api/weather").then(reload);
}
</script>

<template>
  <section class="card stack">
    <div class="row">
      <span class="grow" :class="{ muted: !provider }">{{
        error ?? (provider ? nameOf() : t("integrations.noWeather"))
      }}</span>
      <template v-if="isAdmin()">
        <el-button @click="editing = true">{{ t(provider ? "action.edit" : "form.setUp") }}</el-button>
        <el-button v-if="provider" @click="remove">{{ t("action.delete") }}</el-button>
      </template>
    </div>
    <TryBox
      v-if="provider"
      v-slot="{ answer }"
      :placeholder="t('integrations.city')"
      :ask="(city) => api.GET('/api/weather/forecast', { params: { query: { city } } })"
    >
      <ValueView :value="answer" scope="weather" />
    </TryBox>
    <FormDialog
      v-if="editing"
      :title="t('integrations.weather')"
      :form="{ schema: 'WeatherProvider', scope: 'weather', fields: { ...fields, key: { rows: 2 } } }"
      :initial="provider"
      :submit="(body) => api.PUT('/api/weather', { body }).then(reload)"
      @close="editing = false"
    />
  </section>
</template>
