<script setup lang="ts">
import { api, type Row } from "@/api/client";
import { useChanges } from "@/areas/inbox/live";
import { useColleagues } from "@/components/pickers";
import FormDialog from "@/forms/FormDialog.vue";
import { t } from "@/i18n";

/** With no `id`, it is a new one for its contact and thread. */
const { todo } = defineProps<{ todo: Row }>();
const [colleagues, changed] = [useColleagues(), useChanges()];

async function save(body: never) {
  await (todo.id
    ? api.PATCH("/api/todos/{todo_id}", { params: { path: { todo_id: todo.id } }, body })
    : api.POST("/api/todos", { body }));
  changed();
}
</script>

<template>
  <FormDialog
    :title="t(todo.id ? 'common.editTitle' : 'common.newTitle', { noun: t('inbox.todo') })"
    :form="{
      schema: todo.id ? 'TodoChange' : 'NewTodo',
      scope: 'todo',
      only: ['text', 'owner_id', 'due_at'],
      fields: { owner_id: { options: colleagues.options.value } },
    }"
    :initial="todo"
    :submit="save"
  />
</template>
