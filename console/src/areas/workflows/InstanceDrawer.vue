<script setup lang="ts">
import { computed, ref } from "vue";

import { api, everything, got } from "@/api/client";
import { confirmed, useAction, useLoaded } from "@/components/feedback";
import { moment } from "@/components/format";
import StatusTag from "@/components/StatusTag.vue";
import ValueView from "@/components/ValueView.vue";
import { t, valueLabel } from "@/i18n";

import { exitsOf, type Document, type NodeType } from "./canvas/document";

const { id } = defineProps<{ id: string }>();
const emit = defineEmits<{ changed: []; close: [] }>();

const params = { path: { instance_id: id } };
const exit = ref<string>();

const { data, error, reload } = useLoaded(async () => {
  const instance = await got(api.GET("/api/instances/{instance_id}", { params }));
  const path = { assistant_id: instance.assistant_id, version: instance.version };
  const [logs, types, document] = await Promise.all([
    got(api.GET("/api/instances/{instance_id}/logs", { params })),
    everything<NodeType>((query) => api.GET("/api/node-types", { params: { query } })),
    got<Document>(api.GET("/api/workflows/{assistant_id}/versions/{version}", { params: { path } })).catch(
      () => undefined,
    ),
  ]);
  const node = document?.nodes?.find((each) => each.id === instance.node);
  return {
    instance,
    logs: logs.items,
    exits: node
      ? exitsOf(
          node,
          types.find(({ type }) => type === node.type),
        )
      : [],
  };
});
const isLive = computed(() => ["running", "paused"].includes(data.value?.instance.status));

const { busy, run } = useAction(async (action: "pause" | "resume" | "terminate" | "step") => {
  if (action === "terminate" && !(await confirmed(t("instances.terminateAsk"), t("instances.terminate")))) return;
  if (action === "step")
    await api.POST("/api/instances/{instance_id}/step", { params, body: { exit: exit.value || null } });
  else await api.POST(`/api/instances/{instance_id}/${action}`, { params });
  exit.value = undefined;
  emit("changed");
  await reload();
});
</script>

<template>
  <el-drawer
    model-value
    :title="data?.instance.contact_name ?? data?.instance.contact_id"
    size="600"
    @close="emit('close')"
  >
    <el-alert v-if="error" :title="error" type="error" :closable="false" />
    <div v-else-if="data" class="stack">
      <div class="row">
        <StatusTag :value="data.instance.status" />
        <span class="grow">{{ data.instance.node }}</span>
        <template v-if="isLive">
          <el-button v-if="data.instance.status === 'paused'" :disabled="busy" @click="run('resume')">{{
            t("instances.resume")
          }}</el-button>
          <el-button v-else :disabled="busy" @click="run('pause')">{{ t("instances.pause") }}</el-button>
          <el-button type="danger" plain :disabled="busy" @click="run('terminate')">{{
            t("instances.terminate")
          }}</el-button>
        </template>
      </div>
      <div v-if="isLive" class="row">
        <el-select
          v-model="exit"
          class="grow"
          :options="data.exits.map((value) => ({ value, label: valueLabel(value, 'exit') }))"
          :placeholder="t('canvas.anyExit')"
          :aria-label="t('fieldIn.node.exit')"
          clearable
        />
        <el-button :disabled="busy" @click="run('step')">{{ t("instances.step") }}</el-button>
      </div>
      <strong>{{ t("fieldIn.node.variables") }}</strong>
      <ValueView :value="data.instance.variables" />
      <strong>{{ t("instances.log") }}</strong>
      <span v-if="!data.logs.length" class="muted">{{ t("instances.noLog") }}</span>
      <el-timeline>
        <el-timeline-item
          v-for="turn in data.logs"
          :key="turn.turn"
          :timestamp="moment(turn.created_at)"
          placement="top"
        >
          <div v-for="(entry, place) in turn.entries" :key="place" class="entry">
            {{ valueLabel(entry.type, "type") }} <span class="muted">{{ entry.node }}</span>
            <el-tag size="small" type="info">{{ valueLabel(entry.result, "exit") }}</el-tag>
            <ValueView v-if="Object.keys(entry.detail).length" :value="entry.detail" scope="node" />
          </div>
        </el-timeline-item>
      </el-timeline>
    </div>
  </el-drawer>
</template>

<style scoped>
.el-timeline {
  padding-left: 4px;
}

.entry {
  margin-bottom: 6px;
}

.entry .el-tag {
  margin-left: 6px;
}
</style>
