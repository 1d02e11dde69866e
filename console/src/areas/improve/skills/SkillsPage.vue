<script setup lang="ts">
import { useTemplateRef } from "vue";

import { api, ApiError, everything, got, type Row } from "@/api/client";
import DataList from "@/components/DataList.vue";
import { confirmed, done } from "@/components/feedback";
import PageFrame from "@/components/PageFrame.vue";
import RecordList from "@/components/RecordList.vue";
import StatusTag from "@/components/StatusTag.vue";
import { t } from "@/i18n";

const TEXT = { type: "string" };
const WORDS = { type: "array", items: TEXT };
const form = {
  schema: {
    properties: { name: TEXT, summary: TEXT, text: TEXT, cues: WORDS, stages: WORDS, segments: WORDS },
    required: ["name", "summary", "text"],
  },
  advanced: ["stages", "segments"],
  fields: { text: { rows: 5 } },
};

const shared = useTemplateRef("shared");
const own = () => everything((query) => api.GET("/api/skills", { params: { query } }));
const list = async () => ({ data: (await own()).map((row) => ({ ...row, ...row.skill })) });
const of = (row: Row) => ({ path: { shared_skill_id: row.id } });

/** As a patch, so that it is checked and can be rolled back. One that fails a scenario is not left in the queue. */
async function publish(name: string, skill: Row | null) {
  try {
    const { id } = await got(api.POST("/api/patches", { body: { kind: "skill", change: { name, skill } } }));
    const params = { path: { patch_id: id } };
    await api.POST("/api/patches/{patch_id}/approve", { params, body: {} }).catch(async (refusal) => {
      await api.POST("/api/patches/{patch_id}/reject", { params, body: { reason: refusal.message.slice(0, 1000) } });
      throw refusal;
    });
  } catch (failure) {
    if (!(failure instanceof ApiError)) throw failure;
    throw new ApiError(failure.status, failure.message.replace(/(^|; )skill\./g, "$1"));
  }
}

const update = ({ name, ...skill }: Row) => publish(name, skill);

async function create(skill: Row) {
  if ((await own()).some((each) => each.name === skill.name)) throw new ApiError(409, `name: ${t("form.keyTaken")}`);
  await update(skill);
}

async function share({ name }: Row) {
  if (!(await confirmed(t("skills.shareAsk", { name }), t("skills.share")))) return;
  await api.POST("/api/skills/{name}/share", { params: { path: { name } } });
  await shared.value!.reload();
}

async function adopt(row: Row) {
  await api.POST("/api/shared-skills/{shared_skill_id}/adopt", { params: of(row) });
  done(t("skills.adopted"));
}

async function withdraw(row: Row) {
  await api.DELETE("/api/shared-skills/{shared_skill_id}", { params: of(row) });
  await shared.value!.reload();
}
</script>

<template>
  <PageFrame>
    <RecordList
      scope="Skill"
      :noun="t('skills.noun')"
      :list
      :columns="[{ key: 'name' }, { key: 'summary', minWidth: 280 }, { key: 'cues', minWidth: 160 }, { key: 'in_use' }]"
      :empty="t('skills.none')"
      :form
      :edit-form="{ locked: ['name'] }"
      :create
      :update
      :remove="(row) => publish(row.name, null)"
      :actions-width="190"
    >
      <template #actions="{ row }">
        <el-button link type="primary" @click="share(row)">{{ t("skills.share") }}</el-button>
      </template>
    </RecordList>
    <DataList
      ref="shared"
      scope="Skill"
      :list="(query) => api.GET('/api/shared-skills', { params: { query } })"
      :columns="[
        { key: 'name' },
        { key: 'summary', text: (row) => row.skill.summary, minWidth: 280 },
        { key: 'status' },
      ]"
      :empty="t('skills.noneShared')"
    >
      <template #toolbar>
        <strong>{{ t("skills.shared") }}</strong>
      </template>
      <template #cell-status="{ row }">
        <StatusTag :value="row.status" />
        <div class="muted">{{ row.reason }}</div>
      </template>
      <template #actions="{ row }">
        <el-button v-if="row.is_own" link type="danger" @click="withdraw(row)">{{ t("skills.withdraw") }}</el-button>
        <el-button v-else link type="primary" @click="adopt(row)">{{ t("skills.adopt") }}</el-button>
      </template>
    </DataList>
  </PageFrame>
</template>
