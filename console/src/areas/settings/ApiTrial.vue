<script setup lang="ts">
import { ref, shallowRef, useTemplateRef } from "vue";

import { api, got, type Row } from "@/api/client";
import { confirmed, useAction } from "@/components/feedback";
import ValueView from "@/components/ValueView.vue";
import SchemaForm from "@/forms/SchemaForm.vue";
import { label, t } from "@/i18n";

import { named } from "./integrations";

const { spec } = defineProps<{ spec: Row }>();
const emit = defineEmits<{ close: [] }>();

const [fields, values, answer] = [useTemplateRef("fields"), ref<Row>({}), shallowRef<Row>()];

// The parameters are the tenant's own words, so each is labelled with its name.
const declared = Object.entries<Row>(spec.parameters.properties).map(([name, { type, enum: choices }]) => [
  name,
  { label: name, type: typeof type === "string" ? type : undefined, enum: choices },
]);
const contact = { label: label("contact_id", ["api"]), type: "string", default: "test" };
const schema = {
  properties: { ...Object.fromEntries(declared), contact_id: contact },
  required: spec.parameters.required,
};

const { busy, run } = useAction(async () => {
  if (spec.writes && !(await confirmed(t("integrations.writeAsk")))) return;
  answer.value = undefined;
  await fields.value!.send(async ({ contact_id, ...parameters }: Row) => {
    const body = { parameters, contact_id, write: spec.writes };
    answer.value = await got(api.POST("/api/apis/{name}/try", { ...named(spec), body }));
  });
});
</script>

<template>
  <el-dialog model-value :title="spec.name" width="640" append-to-body @close="emit('close')">
    <form class="stack" novalidate @submit.prevent="run">
      <SchemaForm ref="fields" v-model="values" :form="{ schema, scope: 'trial' }" />
      <div>
        <el-button type="primary" native-type="submit" :loading="busy">{{ t("integrations.call") }}</el-button>
      </div>
      <template v-if="answer">
        <el-alert
          :title="t(`integrations.result.${answer.status}`)"
          :description="answer.error"
          :type="answer.status === 'done' ? 'success' : 'error'"
          :closable="false"
        />
        <ValueView v-if="'result' in answer" :value="answer.result" />
      </template>
    </form>
  </el-dialog>
</template>
