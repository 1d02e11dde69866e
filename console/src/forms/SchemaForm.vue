<script setup lang="ts">
import { provide, reactive, watchEffect } from "vue";

import { ApiError, type Row } from "@/api/client";
import { useLoaded } from "@/components/feedback";
import RecordFields from "@/forms/RecordFields.vue";
import { bodyOf, FORM, placed, resolved, rooted, type FormContext, type FormProps } from "@/forms/schema";

/** Give it a new `key` when its schema changes. `errors` are by a field's path, for findings from elsewhere. */
const { form, errors } = defineProps<{ form: FormProps; errors?: Record<string, string> }>();
const value = defineModel<Row>({ required: true });

const context = reactive<FormContext>({ form, root: {}, errors: {}, shown: new Set() });
provide(FORM, context);
watchEffect(() => (context.form = form));
watchEffect(() => (context.errors = { ...errors }));

const { data: schema, error } = useLoaded(async () => {
  context.root = await rooted(form.schema);
  return resolved(context.root, context.root);
});

/** Whether it was taken. If not, the causes are beside their fields. */
async function send(submit: (body: never) => Promise<unknown>): Promise<boolean> {
  context.errors = {};
  try {
    await submit(bodyOf(value.value, context.root, context.root) as never);
    return true;
  } catch (failure) {
    if (!(failure instanceof ApiError)) throw failure;
    context.errors = placed(failure.message, context.shown);
    return false;
  }
}

defineExpose({ send });
</script>

<template>
  <div class="stack">
    <RecordFields v-if="schema" v-model="value" :schema path="" />
    <el-skeleton v-else-if="!error" :rows="3" animated />
    <el-alert v-if="error || context.errors['']" :title="error ?? context.errors['']" type="error" :closable="false" />
  </div>
</template>
