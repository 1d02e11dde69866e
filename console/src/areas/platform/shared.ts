import { api, everything } from "@/api/client";
import { usePicker } from "@/components/pickers";
import type { FormProps } from "@/forms/schema";

export const scope = "platform";

export function useTenants() {
  return usePicker(async () => {
    const found = await everything((query) => api.GET("/api/tenants", { params: { query } }));
    return found.map(({ id, name, slug }) => ({ value: id, label: `${name} (${slug})` }));
  });
}

export const MODEL_FORM: FormProps = {
  schema: "ModelSpec",
  scope,
  only: ["provider", "model", "api_key", "base_url", "input_price", "output_price", "deadline", "thinking"],
  advanced: ["deadline", "thinking"],
  fields: { api_key: { schema: { default: undefined } } },
};
