import { ElMessage, ElMessageBox } from "element-plus";
import "element-plus/es/components/message-box/style/css";
import "element-plus/es/components/message/style/css";
import { onUnmounted, ref, shallowRef } from "vue";

import { ApiError } from "@/api/client";
import { t } from "@/i18n";

export function report(error: unknown): void {
  if (!(error instanceof ApiError)) console.error(error);
  ElMessage.error({ message: error instanceof Error ? error.message : String(error), grouping: true, duration: 6000 });
}

export function done(message: string = t("common.saved")): void {
  ElMessage.success({ message, grouping: true });
}

export function confirmed(question: string, action: string = t("action.confirm")): Promise<boolean> {
  const options = { type: "warning", confirmButtonText: action, cancelButtonText: t("action.cancel") } as const;
  return ElMessageBox.confirm(question, action, options).then(
    () => true,
    () => false,
  );
}

/** An action that cannot be started again while it runs, so a double click does it once. */
export function useAction<A extends unknown[]>(action: (...args: A) => Promise<unknown>) {
  const busy = ref(false);
  async function run(...args: A): Promise<void> {
    if (busy.value) return;
    busy.value = true;
    await action(...args).finally(() => (busy.value = false));
  }
  return { busy, run };
}

/** Something read from the server, at once and again on `reload`. A slow answer never replaces a newer one. */
export function useLoaded<T>(load: () => Promise<T>) {
  const [data, error, loading] = [shallowRef<T>(), ref<string>(), ref(false)];
  let latest = 0;
  async function reload(): Promise<void> {
    const mine = ++latest;
    loading.value = true;
    try {
      const loaded = await load();
      if (mine === latest) [data.value, error.value] = [loaded, undefined];
    } catch (failure) {
      if (!(failure instanceof ApiError)) console.error(failure);
      if (mine === latest) error.value = (failure as Error).message;
    } finally {
      if (mine === latest) loading.value = false;
    }
  }
  void reload();
  return { data, error, loading, reload };
}

/** For as long as the component is shown, and not while its tab is hidden. */
export function usePolling(action: () => unknown, seconds: number): void {
  const timer = setInterval(() => document.hidden || action(), seconds * 1000);
  onUnmounted(() => clearInterval(timer));
}
