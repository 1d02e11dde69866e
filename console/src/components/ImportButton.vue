<script setup lang="ts">
import { ref } from "vue";

import ImportDialog from "@/components/ImportDialog.vue";
import { t } from "@/i18n";
import { can } from "@/session";

const { kind } = defineProps<{ kind: "products" | "orders" | "contacts" }>();
defineEmits<{ imported: [] }>();

const AREAS = { products: "catalogue", orders: "orders", contacts: "contacts" };
const isOpen = ref(false);
</script>

<template>
  <el-button v-if="can('manage', AREAS[kind])" @click="isOpen = true">{{ t("customers.import") }}</el-button>
  <ImportDialog v-if="isOpen" :kind @imported="$emit('imported')" @close="isOpen = false" />
</template>
