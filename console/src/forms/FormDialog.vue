<!-- Show it with `v-if`. It closes once `submit` has succeeded, and otherwise keeps what was typed. -->
<script setup lang="ts">
import { ref, useId, useTemplateRef } from "vue";

import type { Row } from "@/api/client";
import { done, useAction } from "@/components/feedback";
import type { FormProps } from "@/forms/schema";
import SchemaForm from "@/forms/SchemaForm.vue";
import { t } from "@/i18n";

const props = defineProps<{
  title: string;
  form: FormProps;
  initial?: Row;
  submit: (body: never) => Promise<unknown>;
  /** The button's text, and the notice afterwards. */
  action?: string;
  success?: string;
}>();
const emit = defineEmits<{ close: [] }>();

const [id, fields] = [useId(), useTemplateRef("fields")];
const value = ref<Row>({ ...props.initial });

const { busy, run } = useAction(async () => {
  if (!(await fields.value!.send(props.submit))) return;
  done(props.success);
  emit("close");
});
</script>

<template>
  <el-dialog
    model-value
    :title
    width="640"
    top="6vh"
    :close-on-click-modal="false"
    append-to-body
    @close="emit('close')"
  >
    <form :id class="stack" novalidate @submit.prevent="run">
      <slot name="before" :value />
      <SchemaForm ref="fields" v-model="value" :form />
      <slot :value />
    </form>
    <template #footer>
      <el-button @click="emit('close')">{{ t("action.cancel") }}</el-button>
      <el-button type="primary" native-type="submit" :form="id" :loading="busy">{{
        action ?? t("action.save")
      }}</el-button>
    </template>
  </el-dialog>
</template>
