import { Avatar, ChatLineRound, Coin, Guide, ShoppingCart, User } from "@element-plus/icons-vue";
import type { Component } from "vue";

export const GROUPS: Record<string, { icon: Component; colour: string }> = {
  talk: { icon: ChatLineRound, colour: "#2f6fde" },
  flow: { icon: Guide, colour: "#7a5af0" },
  commerce: { icon: ShoppingCart, colour: "#d9730d" },
  customer: { icon: User, colour: "#0e9384" },
  people: { icon: Avatar, colour: "#c9367e" },
  data: { icon: Coin, colour: "#55627a" },
};
