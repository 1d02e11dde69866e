<script setup lang="ts">
import type { Row } from "@/api/client";
import { inOwnLanguage } from "@/api/wording";
import { t } from "@/i18n";

defineProps<{ rows: Row[] }>();

const placeOf = ({ sheet, row }: Row) => [sheet, row && t("importing.row", { row })].filter(Boolean).join(" · ");
</script>

<template>
  <el-table v-if="rows.length" :data="rows" max-height="280">
    <el-table-column :label="t('importing.skippedRow')" :formatter="placeOf" width="170" />
    <el-table-column :label="t('field.reason')" :formatter="(row) => inOwnLanguage(row.cause)" />
  </el-table>
</template>
