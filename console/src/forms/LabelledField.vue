<script setup lang="ts">
import { computed, inject, useId, watchEffect } from "vue";

import { worded } from "@/forms/causes";
import FieldInput from "@/forms/FieldInput.vue";
import { FORM, optionsFor, rowsOf, type Schema } from "@/forms/schema";
import { hint, label, language } from "@/i18n";

const props = defineProps<{ name: string; path: string; schema: Schema; required?: boolean }>();
const value = defineModel<unknown>();
const context = inject(FORM)!;
const id = useId();

watchEffect((cleanUp) => {
  const { path } = props;
  context.shown.add(path);
  cleanUp(() => context.shown.delete(path));
});

const scopes = computed(() => [props.schema.owner, context.form.scope].filter((scope) => scope !== undefined));
const help = computed(
  () =>
    hint(props.name, scopes.value) ?? (language.value === "en" ? props.schema.description?.replaceAll("`", "") : ""),
);
const error = computed(() => context.errors[props.path] && worded(context.errors[props.path]));
const isWide = computed(() => {
  const options = optionsFor(context.form, props.name, props.schema);
  const isNested = ["object", "array"].includes(props.schema.type) || (props.schema.choices && !options.schema);
  return rowsOf(props.schema, options) || (isNested && !options.options);
});

function change(now: unknown) {
  delete context.errors[props.path];
  value.value = now;
}
</script>

<template>
  <div class="field" :class="{ whole: isWide, wrong: error }" :data-field="path">
    <label :for="id" :class="{ required: required && schema.type !== 'boolean' }">{{
      schema.label ?? label(name, scopes)
    }}</label>
    <FieldInput :id :name :path :schema :model-value="value" @update:model-value="change" />
    <p v-if="error" class="error" role="alert">{{ error }}</p>
    <p v-if="help" class="muted">{{ help }}</p>
  </div>
</template>

<style scoped>
.field {
  min-width: 0;
}

label {
  display: block;
  margin-bottom: 4px;
  font-weight: 500;
}

.required::after {
  content: " *" / "";
  color: var(--el-color-danger);
}

p {
  margin: 4px 0 0;
  font-size: 12px;
}

.error {
  color: var(--el-color-danger);
}

.wrong:not(.whole) {
  --el-border-color: var(--el-color-danger);
}
</style>
