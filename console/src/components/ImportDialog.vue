<!-- A file of any kind, from its preview to its report. Show it with `v-if`. -->
<script setup lang="ts">
import { UploadFilled } from "@element-plus/icons-vue";
import { ref, shallowRef } from "vue";

import { ApiError, send, type Row } from "@/api/client";
import { useAction } from "@/components/feedback";
import ImportPreview from "@/components/importing/ImportPreview.vue";
import ImportReport from "@/components/importing/ImportReport.vue";
import { t } from "@/i18n";

const { kind } = defineProps<{
  kind: "knowledge" | "products" | "orders" | "contacts" | "sensitive-words" | "transcripts";
}>();
/** `imported` comes with the report once the records are in use, or with the job if the dialog is closed sooner. */
const emit = defineEmits<{ close: []; imported: [report: Row] }>();

const [file, preview, job] = [shallowRef<File>(), shallowRef<Row>(), shallowRef<Row>()];
const [mapping, error] = [ref<Record<string, string | null>>({}), ref<string>()];

async function post(path: string): Promise<Row | undefined> {
  const body = new FormData();
  body.set("file", file.value!);
  body.set("mapping", JSON.stringify(mapping.value));
  error.value = undefined;
  try {
    return await (await send(new Request(`/api/${kind}/${path}`, { method: "POST", body }))).json();
  } catch (failure) {
    if (!(failure instanceof ApiError)) throw failure;
    error.value = failure.message;
  }
}

const { busy: reading, run: read } = useAction(async (chosen: File, columns: typeof mapping.value = {}) => {
  [file.value, mapping.value] = [chosen, columns];
  preview.value = await post("import/preview");
});
const { busy: saving, run: save } = useAction(async () => (job.value = await post("import")));

function close() {
  if (job.value?.status === "running") emit("imported", job.value);
  emit("close");
}
</script>

<template>
  <el-dialog
    model-value
    :title="t(`importing.title.${kind}`)"
    width="820"
    top="6vh"
    :close-on-click-modal="false"
    :close-on-press-escape="!saving"
    :show-close="!saving"
    append-to-body
    @close="close"
  >
    <div class="stack" :aria-busy="reading || saving">
      <el-alert v-if="error" :title="error" type="error" :closable="false" />
      <ImportReport v-if="job" v-model="job" @finished="emit('imported', $event)" />
      <template v-else-if="preview">
        <div class="row">
          <strong class="grow text">{{ file!.name }}</strong>
          <el-button link type="primary" :disabled="reading || saving" @click="preview = undefined">
            {{ t("importing.another") }}
          </el-button>
        </div>
        <ImportPreview :kind :preview :mapping :disabled="reading || saving" @map="read(file!, $event)" />
      </template>
      <el-skeleton v-else-if="reading" :rows="4" animated />
      <template v-else>
        <el-upload drag :auto-upload="false" :show-file-list="false" :on-change="({ raw }: Row) => read(raw)">
          <el-icon :size="44" class="muted"><UploadFilled /></el-icon>
          <div>{{ t("importing.drop") }}</div>
          <div class="muted">{{ t(kind === "knowledge" ? "importing.documents" : "importing.tables") }}</div>
        </el-upload>
        <span class="muted">{{ t(`importing.needs.${kind}`) }} {{ t("importing.safe") }}</span>
      </template>
    </div>
    <template #footer>
      <el-button v-if="job" type="primary" @click="close">{{ t("action.close") }}</el-button>
      <template v-else>
        <el-button :disabled="saving" @click="close">{{ t("action.cancel") }}</el-button>
        <el-button type="primary" :disabled="!preview?.imported" :loading="reading || saving" @click="save">
          {{ t("importing.start") }}
        </el-button>
      </template>
    </template>
  </el-dialog>
</template>
