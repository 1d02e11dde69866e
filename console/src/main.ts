import { createApp } from "vue";

import { report } from "@/components/feedback";
import { i18n } from "@/i18n";
import { router } from "@/router";
import App from "@/shell/AppRoot.vue";
import "@/theme.css";

const app = createApp(App).use(i18n).use(router);
// So a handler needs no `catch` of its own: a refused request is shown, and anything else is logged as well.
app.config.errorHandler = report;
app.mount("#app");
