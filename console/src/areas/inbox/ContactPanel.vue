<!-- Who the customer is, what is remembered of them, their orders and what is to be done for them. -->
<script setup lang="ts">
import { computed, ref } from "vue";

import { api, got, type Page, type Row } from "@/api/client";
import { useChanges } from "@/areas/inbox/live";
import TodoActions from "@/areas/inbox/TodoActions.vue";
import TodoForm from "@/areas/inbox/TodoForm.vue";
import { useLoaded } from "@/components/feedback";
import { moment, money } from "@/components/format";
import StatusTag from "@/components/StatusTag.vue";
import ValueView from "@/components/ValueView.vue";
import { t } from "@/i18n";
import { can } from "@/session";

const { chat } = defineProps<{ chat: Row }>();
const path = { contact_id: chat.contact_id };
const isAdding = ref(false);

const { data, error, reload } = useLoaded(async () => {
  const [contact, memory, orders, todos, chats] = await Promise.all([
    can("use", "contacts") ? got(api.GET("/api/contacts/{contact_id}", { params: { path } })) : undefined,
    can("use", "contacts") ? got(api.GET("/api/memory/{contact_id}", { params: { path } })) : undefined,
    can("use", "orders") ? got<Page>(api.GET("/api/orders", { params: { query: { ...path, limit: 10 } } })) : undefined,
    got<Page>(api.GET("/api/todos", { params: { query: { ...path, status: "open" } } })),
    got<Page>(api.GET("/api/inbox/chats", { params: { query: { ...path, limit: 6 } } })),
  ]);
  return {
    contact,
    memory,
    orders: orders?.items,
    todos: todos.items,
    others: chats.items.filter((each) => each.thread_id !== chat.thread_id),
  };
});
useChanges(reload, chat.thread_id);

const details = computed(() => {
  const { name, phone, email, tags, opted_out } = data.value!.contact!;
  return Object.fromEntries(
    Object.entries({ name, phone, email, tags: tags.length && tags, opted_out, id: chat.contact_id }).filter(
      ([, it]) => it,
    ),
  );
});
</script>

<template>
  <el-alert v-if="error" :title="error" type="error" :closable="false" />
  <div v-else-if="data" class="panel">
    <section v-if="data.contact">
      <h3>{{ t("inbox.contact") }}</h3>
      <ValueView :value="details" scope="inboxContact" />
      <ValueView v-if="Object.keys(data.contact.profile).length" :value="data.contact.profile" scope="profile" />
    </section>
    <section v-if="data.memory">
      <h3>{{ t("inbox.memory") }}</h3>
      <div v-for="fact in data.memory.facts" :key="fact.topic" class="text">{{ fact.text }}</div>
      <div v-if="!data.memory.facts.length" class="muted">{{ t("inbox.noMemory") }}</div>
    </section>
    <section v-if="data.orders">
      <h3>{{ t("inbox.orders") }}</h3>
      <div v-for="order in data.orders" :key="order.order_no" class="box">
        <div class="row">
          <strong class="grow text">{{ order.order_no }}</strong>
          <StatusTag :value="order.status" field="inboxOrder" size="small" />
        </div>
        <div v-for="(item, place) in order.items" :key="place" class="text">{{ item.name }} × {{ item.quantity }}</div>
        <div class="muted">{{ money(order.total, order.currency) }} · {{ moment(order.placed_at) }}</div>
        <div v-if="order.tracking_no" class="muted text">{{ order.carrier }} {{ order.tracking_no }}</div>
      </div>
      <div v-if="!data.orders.length" class="muted">{{ t("inbox.noOrders") }}</div>
    </section>
    <section>
      <div class="row">
        <h3 class="grow">{{ t("inbox.tab.todos") }}</h3>
        <el-button link type="primary" @click="isAdding = true">{{ t("inbox.addTodo") }}</el-button>
      </div>
      <div v-for="todo in data.todos" :key="todo.id" class="box">
        <div class="text">{{ todo.text }}</div>
        <div class="muted">{{ moment(todo.due_at) }}</div>
        <TodoActions :todo />
      </div>
    </section>
    <section v-if="data.others.length">
      <h3>{{ t("inbox.otherChats") }}</h3>
      <RouterLink
        v-for="other in data.others"
        :key="other.thread_id"
        :to="{ name: 'inbox', params: { threadId: other.thread_id } }"
        >{{ moment(other.updated_at) }}</RouterLink
      >
    </section>
  </div>
  <el-skeleton v-else :rows="5" animated />
  <TodoForm v-if="isAdding" :todo="{ ...path, thread_id: chat.thread_id }" @close="isAdding = false" />
</template>

<style scoped>
.panel {
  font-size: 13px;
}

section {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 8px;
}

section + section {
  margin-top: 14px;
  padding-top: 14px;
  border-top: 1px solid var(--line);
}

h3 {
  margin: 0;
  font-size: 14px;
}

.box {
  padding: 8px 10px;
  border-radius: 8px;
  background: var(--ground);
}
</style>
