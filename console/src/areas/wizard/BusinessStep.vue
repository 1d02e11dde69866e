<script setup lang="ts">
import { ref, useTemplateRef } from "vue";

import { api, got, type Row } from "@/api/client";
import { ZONES } from "@/areas/settings/zones";
import { confirmed, useLoaded } from "@/components/feedback";
import { rooted, type FormProps } from "@/forms/schema";
import SchemaForm from "@/forms/SchemaForm.vue";
import { language, t } from "@/i18n";
import { me } from "@/session";

import ChoiceCards from "./ChoiceCards.vue";
import { adaptation, installed } from "./progress";

const GENERAL = "general";

const [fields, value] = [useTemplateRef("fields"), ref<Row>({})];
let before: string | undefined;

const { data, error } = useLoaded(async () => {
  const [pack, settings, industries, ofPack, ofSettings] = await Promise.all([
    installed(),
    got(api.GET("/api/settings")),
    got(api.GET("/api/industries", { params: { query: { language: language.value } } })),
    rooted("Form"),
    rooted("TenantSettings"),
  ]);
  value.value = pack
    ? {
        industry: pack.pack,
        brand: pack.document.persona.brand,
        offer: pack.offer,
        trade: (await adaptation(pack))?.brief.industry,
        language: settings.language,
        timezone: settings.timezone,
      }
    : {
        industry: GENERAL,
        brand: me.value!.tenant!.name,
        language: language.value,
        timezone: Intl.DateTimeFormat().resolvedOptions().timeZone,
      };
  before = pack ? JSON.stringify(value.value) : undefined;
  const { language: spoken, timezone } = ofSettings.properties;
  const trade = { type: "string", maxLength: ofPack.properties.industry.maxLength };
  const schema = { ...ofPack, properties: { ...ofPack.properties, trade, language: spoken, timezone } };
  const form: FormProps = {
    schema,
    scope: "business",
    only: ["trade", "brand", "role", "language", "offer", "timezone"],
    fields: { timezone: ZONES, trade: { shown: (record) => record.industry === GENERAL } },
  };
  const choices = industries.items.map((each: Row) => ({
    value: each.slug,
    label: each.name,
    about: each.description,
  }));
  return { form, choices, current: pack?.pack };
});

async function save(): Promise<boolean> {
  if (!data.value) return false;
  if (JSON.stringify(value.value) === before) return true;
  const isAnother = data.value.current && data.value.current !== value.value.industry;
  if (isAnother && !(await confirmed(t("wizard.anotherAsk")))) return false;
  return fields.value!.send(async ({ language, timezone, trade, ...body }: Row) => {
    if (body.industry === GENERAL && trade?.trim()) body.industry = trade;
    await api.PATCH("/api/settings", { body: { language, timezone } });
    const { status } = await got(api.POST("/api/bootstrap", { body: body as never }));
    if (status === "kept") await confirmed(t("wizard.kept"));
  });
}

defineExpose({ save });
</script>

<template>
  <el-alert v-if="error" :title="error" type="error" :closable="false" />
  <template v-else-if="data">
    <ChoiceCards v-model="value.industry" :choices="data.choices" @update:model-value="delete value.trade" />
    <div class="card"><SchemaForm ref="fields" v-model="value" :form="data.form" /></div>
  </template>
  <el-skeleton v-else :rows="6" animated />
</template>
