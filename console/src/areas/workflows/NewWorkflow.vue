<!-- A new draft: blank, from a template of the platform's, or as a copy of one of the tenant's own. -->
<script setup lang="ts">
import { api, ApiError, everything, got, type Row } from "@/api/client";
import { usePicker } from "@/components/pickers";
import FormDialog from "@/forms/FormDialog.vue";
import { t } from "@/i18n";

const { taken } = defineProps<{ taken: string[] }>();
const emit = defineEmits<{ made: [slug: string] }>();

const schema = {
  type: "object",
  required: ["name", "slug"],
  properties: { name: { type: "string" }, slug: { type: "string" }, source: { type: "string" } },
};

const sources = usePicker(async () => {
  const list = (name: "workflow-templates" | "workflows") =>
    everything((query) => api.GET(`/api/${name}`, { params: { query } }));
  const [templates, own] = await Promise.all([list("workflow-templates"), list("workflows")]);
  return [
    ...templates.map(({ slug, name }) => ({ value: `template:${slug}`, label: t("workflows.template", { name }) })),
    ...own.map(({ slug, document }) => ({ value: `copy:${slug}`, label: t("workflows.copyOf", document) })),
  ];
});

async function documentOf(source = ""): Promise<Row> {
  const [kind, slug] = source.split(":");
  if (kind === "copy")
    return got(api.GET("/api/workflows/{assistant_id}", { params: { path: { assistant_id: slug } } }));
  if (kind) return (await got(api.GET("/api/workflow-templates/{slug}", { params: { path: { slug } } }))).document;
  const workers = [{ name: "knowledge", duty: t("workflows.blankDuty"), tools: ["search_knowledge"] }];
  return { workers, default_worker: "knowledge", nodes: [{ id: "start", type: "start" }] };
}

async function create({ name, slug, source }: Row) {
  if (!name) throw new ApiError(422, "name: Field required");
  if (!/^[a-z0-9][a-z0-9_-]*$/.test(slug ?? "")) throw new ApiError(422, `slug: ${t("hintIn.brief.slug")}`);
  if (taken.includes(slug)) throw new ApiError(409, `slug: ${t("form.keyTaken")}`);
  const body = { ...(await documentOf(source)), name, slug } as never;
  await api.PUT("/api/workflow-drafts/{slug}", {
    params: { path: { slug }, query: { replaces: "nothing", base_version: 0 } },
    body,
  });
  emit("made", slug);
}
</script>

<template>
  <FormDialog
    :title="t('workflows.new')"
    :form="{
      schema,
      scope: 'brief',
      fields: { source: { options: sources.options.value, placeholder: t('workflows.blank') } },
    }"
    :submit="create"
  />
</template>
