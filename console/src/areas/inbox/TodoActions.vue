<script setup lang="ts">
import { ref } from "vue";

import { api, type Row } from "@/api/client";
import { useChanges } from "@/areas/inbox/live";
import TodoForm from "@/areas/inbox/TodoForm.vue";
import { t } from "@/i18n";

const { todo } = defineProps<{ todo: Row }>();
const [changed, isEditing] = [useChanges(), ref(false)];

async function finish() {
  await api.PATCH("/api/todos/{todo_id}", { params: { path: { todo_id: todo.id } }, body: { status: "done" } });
  changed();
}
</script>

<template>
  <div class="row">
    <span class="muted grow">{{ todo.owner_name ?? t("inbox.view.unassigned") }}</span>
    <el-button link type="primary" @click.prevent="isEditing = true">{{ t("action.edit") }}</el-button>
    <el-button link type="primary" @click.prevent="finish">{{ t("inbox.markDone") }}</el-button>
    <TodoForm v-if="isEditing" :todo @close="isEditing = false" />
  </div>
</template>
