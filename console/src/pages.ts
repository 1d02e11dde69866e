/** Every page, found from each area's `pages.ts`, and the menu's sections. */

import {
  ChatDotRound,
  Collection,
  DataLine,
  Goods,
  MagicStick,
  OfficeBuilding,
  Setting,
  Share,
  User,
} from "@element-plus/icons-vue";
import type { Component } from "vue";

export const SECTIONS = {
  platform: OfficeBuilding,
  dashboard: DataLine,
  inbox: ChatDotRound,
  workflows: Share,
  customers: User,
  commerce: Goods,
  knowledge: Collection,
  improve: MagicStick,
  settings: Setting,
};

export type PageSpec = {
  /** Its texts are `page.<name>.title` and `page.<name>.about`. */
  name: string;
  /** Its parameters reach the component as props. */
  path: string;
  component: () => Promise<Component>;
  allowed: () => boolean;
  /** Its place in the menu, or the name of the page that it is reached from. */
  menu: [section: keyof typeof SECTIONS, place: number] | string;
  /** Whether to land here after signing in, ahead of the first page in the menu. */
  lands?: () => Promise<boolean>;
};

const found = import.meta.glob<PageSpec[]>("./areas/*/pages.ts", { eager: true, import: "default" });
export const PAGES = Object.values(found).flat();

export function menu() {
  const sections = Object.entries(SECTIONS).map(([name, icon]) => {
    const pages = PAGES.filter((page) => Array.isArray(page.menu) && page.menu[0] === name && page.allowed());
    return { name, icon, pages: pages.toSorted((a, b) => Number(a.menu[1]) - Number(b.menu[1])) };
  });
  return sections.filter((section) => section.pages.length);
}
