<script setup lang="ts">
import { reactive, ref } from "vue";
import { useRoute, useRouter } from "vue-router";

import { api, ApiError, got, token } from "@/api/client";
import { useAction } from "@/components/feedback";
import { label, t } from "@/i18n";
import { loadMe } from "@/session";
import LanguageButton from "@/shell/LanguageButton.vue";

const [route, router] = [useRoute(), useRouter()];
const [byKey, error] = [ref(false), ref("")];
const typed = reactive({ tenant: localStorage.getItem("tenant") ?? "", username: "", password: "", key: "" });

async function session(): Promise<string> {
  const tenant = typed.tenant.trim().toLowerCase();
  const body = { tenant: tenant || null, username: typed.username, password: typed.password };
  const begun = await got(api.POST("/api/sign-in", { body }));
  localStorage.setItem("tenant", tenant);
  return begun.token;
}

function explained({ status, message }: ApiError): string {
  if (status === 429) return t("signIn.tooMany");
  if (![401, 403, 422].includes(status)) return message;
  return t(byKey.value ? "signIn.wrongKey" : "signIn.wrong");
}

const { busy, run } = useAction(async () => {
  try {
    token.value = byKey.value ? typed.key.replace(/[^!-~]/g, "") : await session();
    await loadMe();
    await router.replace(String(route.query.to ?? "/"));
  } catch (failure) {
    token.value = null;
    if (!(failure instanceof ApiError)) throw failure;
    error.value = explained(failure);
  }
});
</script>

<template>
  <div class="ground">
    <form class="card stack" @submit.prevent="run">
      <div class="row">
        <img src="./logo.svg" alt="" width="36" height="36" />
        <h1 class="grow">{{ t("product") }}</h1>
        <LanguageButton />
      </div>
      <label v-if="byKey">
        {{ t("signIn.key") }}
        <el-input v-model="typed.key" type="password" autocomplete="off" size="large" required />
        <span class="muted">{{ t("signIn.keyHint") }}</span>
      </label>
      <template v-else>
        <label>
          {{ t("signIn.tenant") }}
          <el-input v-model="typed.tenant" :placeholder="t('signIn.tenantHint')" autocapitalize="none" size="large" />
        </label>
        <label>
          {{ label("username") }}
          <el-input v-model="typed.username" autocomplete="username" autocapitalize="none" size="large" required />
        </label>
        <label>
          {{ label("password") }}
          <el-input v-model="typed.password" type="password" autocomplete="current-password" size="large" required />
        </label>
      </template>
      <el-alert v-if="error" :title="error" type="error" :closable="false" />
      <el-button type="primary" native-type="submit" size="large" :loading="busy">{{
        t("page.signIn.title")
      }}</el-button>
      <el-button link class="other" @click="[byKey, error] = [!byKey, '']">
        {{ t(byKey ? "signIn.useAccount" : "signIn.useKey") }}
      </el-button>
    </form>
  </div>
</template>

<style scoped>
.ground {
  display: grid;
  min-height: 100dvh;
  padding: 16px;
  background: radial-gradient(60rem 30rem at 50% 0, var(--el-color-primary-light-9), var(--ground));
  place-items: center;
}

form.card {
  width: min(400px, 100%);
  padding: 32px;
  box-shadow: 0 12px 40px #1f243014;
}

h1 {
  margin: 0 4px;
  font-size: 22px;
}

label {
  display: grid;
  gap: 4px;
}

.el-button.other {
  margin: 0;
}
</style>
