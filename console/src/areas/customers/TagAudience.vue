<!-- Changes the tags of every contact whom the list's filters select, and shows how far that has come. -->
<script setup lang="ts">
import { computed, ref, watch } from "vue";

import { api, got, type Page, type Row } from "@/api/client";
import { useLoaded, usePolling } from "@/components/feedback";
import FormDialog from "@/forms/FormDialog.vue";
import { t } from "@/i18n";

const { audience } = defineProps<{ audience: Row }>();
const emit = defineEmits<{ ended: [] }>();

const isOpen = ref(false);
const { data, reload } = useLoaded(() => got<Page>(api.GET("/api/taggings")));
const running = computed(() => data.value?.items.filter((each) => each.status === "running") ?? []);
const isEveryone = computed(() => !Object.values(audience).some(Boolean));

usePolling(() => running.value.length && reload(), 1);
watch(running, (now, before) => now.length < before.length && emit("ended"));

async function start(body: Row) {
  const made = await got<Row>(api.POST("/api/taggings", { body: { ...body, audience } as never }));
  data.value = { items: [made, ...running.value], next: null };
}

async function stop(tagging: Row) {
  await api.POST("/api/taggings/{tagging_id}/stop", { params: { path: { tagging_id: tagging.id } } });
  await reload();
}
</script>

<template>
  <el-button @click="isOpen = true">{{ t("customers.tagging.title") }}</el-button>
  <el-tag v-for="each in running" :key="each.id" size="large">
    {{ t("customers.tagging.progress", { tags: [...each.add, ...each.remove].join(", "), done: each.tagged }) }}
    <el-button link type="danger" @click="stop(each)">{{ t("customers.tagging.stop") }}</el-button>
  </el-tag>
  <FormDialog
    v-if="isOpen"
    :title="t('customers.tagging.title')"
    :form="{ schema: 'Tagging', scope: 'tagging', only: ['add', 'remove'] }"
    :submit="start"
    :success="t('customers.tagging.begun')"
    @close="isOpen = false"
  >
    <template #before>
      <el-alert
        :title="t(isEveryone ? 'customers.tagging.everyone' : 'customers.tagging.filtered')"
        :type="isEveryone ? 'warning' : 'info'"
        :closable="false"
      />
    </template>
  </FormDialog>
</template>
