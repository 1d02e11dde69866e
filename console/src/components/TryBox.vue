<!-- A line of text to try. The slot shows what `ask` answered. -->
<script setup lang="ts">
import { ref, shallowRef } from "vue";

import { got, type Row } from "@/api/client";
import { useAction } from "@/components/feedback";
import { t } from "@/i18n";

const { ask } = defineProps<{ placeholder: string; ask: (text: string) => Promise<{ data?: unknown }> }>();

const [text, answer] = [ref(""), shallowRef<Row>()];
const { busy, run } = useAction(async () => {
  answer.value = undefined;
  answer.value = await got(ask(text.value));
});
</script>

<template>
  <div class="stack">
    <form class="row" @submit.prevent="run">
      <el-input v-model="text" class="grow" :placeholder :aria-label="placeholder" />
      <el-button type="primary" plain native-type="submit" :loading="busy" :disabled="!text.trim()">
        {{ t("action.test") }}
      </el-button>
    </form>
    <slot v-if="answer" :answer />
  </div>
</template>
