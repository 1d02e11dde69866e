<!-- A form in the page itself, for settings: loaded, edited and saved in place. -->
<script setup lang="ts">
import { ref, useTemplateRef } from "vue";

import type { Row } from "@/api/client";
import { done, useAction, useLoaded } from "@/components/feedback";
import type { FormProps } from "@/forms/schema";
import SchemaForm from "@/forms/SchemaForm.vue";
import { t } from "@/i18n";

const props = defineProps<{
  title?: string;
  form: FormProps;
  load: () => Promise<Row>;
  /** With `form.only`, it is given those fields alone, so that two cards over one record leave each other be. */
  submit: (body: never) => Promise<unknown>;
}>();

const fields = useTemplateRef("fields");
const value = ref<Row>();

const { error, reload } = useLoaded(async () => {
  const loaded = Object.entries(await props.load());
  value.value = Object.fromEntries(loaded.filter(([name]) => props.form.only?.includes(name) ?? true));
});
const { busy, run } = useAction(async () => {
  if (!(await fields.value!.send(props.submit))) return;
  done();
  await reload();
});
</script>

<template>
  <form class="card" novalidate @submit.prevent="run">
    <h2 v-if="title">{{ title }}</h2>
    <el-alert v-if="error" :title="error" type="error" :closable="false" />
    <div v-else-if="value" class="stack">
      <SchemaForm ref="fields" v-model="value" :form />
      <div class="row">
        <el-button type="primary" native-type="submit" :loading="busy">{{ t("action.save") }}</el-button>
        <slot :value />
      </div>
    </div>
    <el-skeleton v-else :rows="3" animated />
  </form>
</template>
