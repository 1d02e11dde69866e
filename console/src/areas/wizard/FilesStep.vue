<script setup lang="ts">
import { ref } from "vue";

import { api, download, everything } from "@/api/client";
import { useLoaded } from "@/components/feedback";
import ImportDialog from "@/components/ImportDialog.vue";
import { t } from "@/i18n";

const KINDS = ["knowledge", "products"] as const;
const importing = ref<(typeof KINDS)[number]>();
const { data: imports, reload } = useLoaded(() =>
  everything((query) => api.GET("/api/imports", { params: { query } })),
);
</script>

<template>
  <section v-for="kind in KINDS" :key="kind" class="card stack">
    <div class="row">
      <div class="grow">
        <strong>{{ t(`wizard.files.${kind}`) }}</strong>
        <div class="muted">{{ t(`wizard.files.${kind}About`) }}</div>
      </div>
      <el-button
        v-if="kind === 'knowledge'"
        link
        type="primary"
        @click="download('/api/faq-questions?format=csv', 'faq.csv')"
      >
        {{ t("wizard.files.sheet") }}
      </el-button>
      <el-button @click="importing = kind">{{ t(`importing.title.${kind}`) }}</el-button>
    </div>
    <el-alert
      v-for="each in imports?.filter((it) => it.kind === kind && it.status === 'done').slice(0, 3)"
      :key="each.id"
      :title="t('wizard.files.imported', each)"
      type="success"
      :closable="false"
      show-icon
    />
  </section>
  <ImportDialog v-if="importing" :kind="importing" @imported="reload" @close="importing = undefined" />
</template>
