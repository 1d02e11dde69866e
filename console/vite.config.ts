import vue from "@vitejs/plugin-vue";
import { ElementPlusResolver } from "unplugin-vue-components/resolvers";
import components from "unplugin-vue-components/vite";
import { defineConfig } from "vite";

export default defineConfig({
  base: "/console/",
  plugins: [vue(), components({ dirs: [], dts: false, resolvers: [ElementPlusResolver()] })],
  resolve: { alias: { "@": "/src" } },
  define: { __VUE_I18N_LEGACY_API__: false, __VUE_I18N_FULL_INSTALL__: true, __INTLIFY_PROD_DEVTOOLS__: false },
  build: { outDir: "../server/static/console", emptyOutDir: true, reportCompressedSize: false },
  server: { proxy: { "^/(?!console)": process.env.LOBSTER_URL ?? "http://127.0.0.1:2024" } },
});
