<!-- The contact of a row that has `contact_id`, and perhaps `contact_name`. -->
<script setup lang="ts">
import type { Row } from "@/api/client";
import { NOTHING } from "@/components/format";
import { can } from "@/session";

defineProps<{ row: Row }>();
</script>

<template>
  <RouterLink
    v-if="row.contact_id && can('use', 'contacts')"
    :to="{ name: 'contacts', params: { contactId: row.contact_id } }"
  >
    {{ row.contact_name ?? row.contact_id }}
  </RouterLink>
  <template v-else>{{ row.contact_name ?? row.contact_id ?? NOTHING }}</template>
</template>
