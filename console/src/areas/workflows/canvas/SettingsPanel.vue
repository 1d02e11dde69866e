<!-- All of a workflow that is not on the canvas. -->
<script setup lang="ts">
import { computed, ref } from "vue";

import type { Row } from "@/api/client";
import type { FieldOptions } from "@/forms/schema";
import SchemaForm from "@/forms/SchemaForm.vue";
import { label } from "@/i18n";

import type { Document, NodeType } from "./document";

const PARTS: Record<string, string[]> = {
  basics: ["name", "description", "persona", "stages"],
  goals: ["goals"],
  workers: ["default_worker", "workers"],
  intents: ["intents"],
  side_tasks: ["side_tasks"],
  variables: ["variables"],
};

const { schema, types } = defineProps<{ schema: Row; types: NodeType[]; fields: Record<string, FieldOptions> }>();
const document = defineModel<Document>({ required: true });
const open = ref("basics");

// A side task's action is one of the nodes that act.
const narrowed = computed(() => {
  const oneOf = types.filter((type) => type.is_action).map((type) => ({ $ref: `#/$defs/${type.schema.title}` }));
  const task = schema.$defs.SideTask;
  return {
    ...schema,
    $defs: { ...schema.$defs, SideTask: { ...task, properties: { ...task.properties, action: { oneOf } } } },
  };
});
</script>

<template>
  <el-collapse v-model="open" accordion>
    <el-collapse-item v-for="(only, name) in PARTS" :key="name" :name :title="label(name, ['node'])">
      <SchemaForm
        v-if="open === name"
        v-model="document"
        :form="{ schema: narrowed, scope: 'node', only, hidden: ['id', 'jumps'], fields }"
      />
    </el-collapse-item>
  </el-collapse>
</template>

<style scoped>
.el-collapse {
  margin-top: -16px;
  border-top: 0;
  --el-collapse-header-font-size: 14px;
  --el-collapse-content-font-size: 14px;
}
</style>
