<script setup lang="ts">
import { computed, ref } from "vue";

import { api, got, type Row } from "@/api/client";
import { inOwnLanguage } from "@/api/wording";
import ChangeList from "@/components/ChangeList.vue";
import { done, useAction, useLoaded } from "@/components/feedback";
import { moment } from "@/components/format";
import StatusTag from "@/components/StatusTag.vue";
import FormDialog from "@/forms/FormDialog.vue";
import type { FormProps } from "@/forms/schema";
import { label, t, valueLabel } from "@/i18n";

import { scope } from "../shared";
import { changesOf, isOpen, reasonForm, subjectOf } from "./patch";
import PatchEvidence from "./PatchEvidence.vue";

const { id } = defineProps<{ id: string }>();
const emit = defineEmits<{ changed: []; close: [] }>();

const params = { path: { patch_id: id } };
const { data: patch, error, reload } = useLoaded(() => got(api.GET("/api/patches/{patch_id}", { params })));
const [picked, asking] = [ref<number>(), ref<keyof typeof ASKED>()];
const option = computed({ get: (): number => picked.value ?? patch.value!.chosen, set: (now) => (picked.value = now) });

/** A refusal changes it too: it gains a problem, or goes stale. */
const decide = (call: Promise<unknown>) => call.finally(() => (emit("changed"), reload()));

const { busy, run: approve } = useAction(async () => {
  await decide(api.POST("/api/patches/{patch_id}/approve", { params, body: { option: option.value } }));
  done(t("improve.publishedMany", 1));
});

const ASKED = {
  reject: {
    form: reasonForm("PatchRejection"),
    submit: (body: never) => api.POST("/api/patches/{patch_id}/reject", { params, body }),
  },
  rollBack: {
    form: reasonForm("PatchRollback"),
    submit: (body: never) => api.POST("/api/patches/{patch_id}/rollback", { params, body }),
  },
  startTest: {
    form: { schema: "PatchTest", scope, only: ["percent", "measure"] } as FormProps,
    submit: (body: Row) =>
      api.POST("/api/patches/{patch_id}/test", { params, body: { ...body, option: option.value } }),
  },
};
</script>

<template>
  <el-drawer model-value :title="patch ? subjectOf(patch) : ''" size="680" @close="emit('close')">
    <el-alert v-if="error" :title="error" type="error" :closable="false" />
    <div v-else-if="patch" class="stack">
      <div class="row">
        <StatusTag :value="patch.status" field="patch" />
        <span class="muted">
          {{ valueLabel(patch.kind, "patchKind") }} · {{ valueLabel(patch.source, "job") }} ·
          {{ moment(patch.decided_at ?? patch.created_at) }}
          <template v-if="patch.published?.version"> · v{{ patch.published.version }}</template>
        </span>
      </div>
      <el-alert
        v-if="patch.problem && isOpen(patch)"
        :title="t('improve.heldBack')"
        :description="inOwnLanguage(patch.problem)"
        type="error"
        :closable="false"
      />
      <div v-if="patch.reason" class="text">{{ label("reason") }}: {{ patch.reason }}</div>
      <PatchEvidence :evidence="patch.evidence" />
      <section class="card stack">
        <el-segmented
          v-if="patch.options.length > 1 && patch.status === 'pending'"
          v-model="option"
          :options="patch.options.map((_: Row, value: number) => ({ value, label: t('improve.option', value + 1) }))"
        />
        <ChangeList :changes="changesOf(patch, option)" :scope="patch.kind === 'skill' ? 'Skill' : 'node'" />
      </section>
    </div>
    <template v-if="patch" #footer>
      <template v-if="isOpen(patch)">
        <el-button @click="asking = 'reject'">{{ t("improve.reject") }}</el-button>
        <el-button v-if="patch.status === 'pending' && patch.kind.endsWith('wording')" @click="asking = 'startTest'">
          {{ t("improve.startTest") }}
        </el-button>
        <el-button type="primary" :loading="busy" @click="approve">{{ t("improve.approve") }}</el-button>
      </template>
      <el-button v-if="patch.status === 'published'" @click="asking = 'rollBack'">{{
        t("improve.rollBack")
      }}</el-button>
    </template>
    <FormDialog
      v-if="asking"
      :title="t(`improve.${asking}`)"
      :action="t(`improve.${asking}`)"
      :form="ASKED[asking].form"
      :submit="(body) => decide(ASKED[asking!].submit(body))"
      @close="asking = undefined"
    />
  </el-drawer>
</template>
