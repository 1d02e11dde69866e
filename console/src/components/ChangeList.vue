<!-- What differs between two editions of a workflow, as the server's diff gives it. -->
<script setup lang="ts">
import type { Row } from "@/api/client";
import ValueView from "@/components/ValueView.vue";
import { labelOrName, t, valueLabel } from "@/i18n";

const { scope = "node" } = defineProps<{ changes: Row[]; scope?: string }>();

const TONES: Record<string, "success" | "danger"> = { added: "success", removed: "danger" };
</script>

<template>
  <div class="stack changes">
    <p v-if="!changes.length" class="muted">{{ t("changes.none") }}</p>
    <section v-for="(change, place) in changes" :key="place">
      <div class="row">
        <el-tag :type="TONES[change.change] ?? 'warning'" size="small">{{
          valueLabel(change.change, "change")
        }}</el-tag>
        <span class="muted">{{ valueLabel(change.kind, "part") }}</span>
        <strong>{{ change.name }}</strong>
      </div>
      <div v-for="{ field, before, after } in change.fields" :key="field" class="field">
        <div class="muted">
          {{
            field
              .split(".")
              .map((name: string) => labelOrName(name, [scope]))
              .join(" › ")
          }}
        </div>
        <div v-if="before != null" class="before"><ValueView :value="before" :scope /></div>
        <div v-if="after != null" class="after"><ValueView :value="after" :scope /></div>
      </div>
    </section>
  </div>
</template>

<style scoped>
.field {
  margin: 6px 0 0 4px;
}

.before,
.after {
  margin-top: 2px;
  padding: 4px 8px;
  border-left: 3px solid var(--el-color-success);
  background: #f0f9f4;
}

.before {
  border-color: var(--el-color-danger);
  background: #fdf1f2;
}
</style>
