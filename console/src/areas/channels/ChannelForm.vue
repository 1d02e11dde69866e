<!-- Makes a channel of a type, or edits one. -->
<script setup lang="ts">
import { computed } from "vue";

import { api, got, type Row } from "@/api/client";
import { flat, formSchema, isThirdParty, rareFields, relocated, split } from "@/areas/channels/types";
import { useLoaded } from "@/components/feedback";
import { useChannels, useWorkflows } from "@/components/pickers";
import FormDialog from "@/forms/FormDialog.vue";
import { rooted, type FormProps } from "@/forms/schema";
import { newSigningSecret } from "@/forms/secrets";
import { language, t } from "@/i18n";
import { isAdmin } from "@/session";

const { type, channel } = defineProps<{ type: Row; channel?: Row }>();
const emit = defineEmits<{ saved: [channel: Row]; close: [] }>();

const [workflows, channels] = [useWorkflows(), useChannels()];
const config = isAdmin() ? type.config_schema : {};
const { data: schema } = useLoaded(async () => formSchema(await rooted("NewChannel"), config));

const makesSecret = !channel && type.way === "bridged";
const initial = channel
  ? { ...channel, ...flat(channel.config) }
  : makesSecret
    ? flat({ secret: newSigningSecret() })
    : {};
const form = computed((): FormProps => ({
  schema: schema.value!,
  scope: "channel",
  advanced: rareFields(config),
  fields: {
    name: { placeholder: type.label[language.value] },
    assistant_id: { options: workflows.options.value },
    fallback_id: { options: channels.options.value.filter((each) => each.value !== channel?.id) },
    ...(makesSecret && flat({ secret: { schema: { format: undefined }, rows: 0 } })),
  },
}));

async function save(body: Row) {
  const { settings, config: given } = split(body);
  // A config is merged by key, so a field that was emptied has to be sent as null.
  const emptied = Object.fromEntries(Object.keys(config.properties ?? {}).map((name) => [name, null]));
  const call = channel
    ? api.PATCH("/api/channels/{channel_id}", {
        params: { path: { channel_id: channel.id } },
        body: { ...settings, ...(isAdmin() && { config: { ...emptied, ...given } }) },
      })
    : api.POST("/api/channels", { body: { ...settings, type: type.type, config: given } as never });
  emit("saved", await got(call).catch(relocated));
}
</script>

<template>
  <FormDialog v-if="schema" :title="type.label[language]" :form :initial :submit="save" @close="emit('close')">
    <template #before>
      <el-alert
        v-if="type.way !== 'native'"
        :title="t(`channels.about.${type.way}`)"
        type="warning"
        :closable="false"
      />
      <el-alert v-else-if="isThirdParty(type)" :title="t('channels.about.doubled')" type="info" :closable="false" />
    </template>
  </FormDialog>
</template>
