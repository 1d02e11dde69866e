import type { Texts } from "@/i18n";

export default {
  page: { signIn: { title: ["登录", "Sign in"] } },
  section: {
    commerce: ["商品与订单", "Commerce"],
    customers: ["客户", "Customers"],
    dashboard: ["看板", "Dashboard"],
    improve: ["优化", "Improve"],
    inbox: ["收件箱", "Inbox"],
    knowledge: ["知识与话术", "Knowledge"],
    platform: ["平台", "Platform"],
    settings: ["设置", "Settings"],
    workflows: ["工作流", "Workflows"],
  },
  shell: {
    byKey: ["密钥登录", "API key"],
    menu: ["菜单", "Menu"],
    signOut: ["退出登录", "Sign out"],
    stale: ["页面没能加载，请刷新后重试。", "The page could not be loaded. Reload and try again."],
  },
  signIn: {
    key: ["密钥", "Key"],
    keyHint: [
      "服务器首次启动时显示的密钥，或创建企业时得到的密钥。",
      "A key that the server showed at its first start, or that came with your business.",
    ],
    tenant: ["企业标识", "Business"],
    tenantHint: ["平台账号不用填", "Empty for a platform account"],
    tooMany: ["尝试次数太多，请过几分钟再试。", "Too many tries. Wait a few minutes and try again."],
    useAccount: ["用账号登录", "Use an account"],
    useKey: ["第一次使用？用密钥登录", "First time? Use a key"],
    wrong: [
      "企业标识、用户名或密码不对，或者账号已停用。",
      "The business, user name or password is wrong, or the account is disabled.",
    ],
    wrongKey: ["这不是员工或平台的有效密钥。", "This is not a valid staff or platform key."],
  },
} satisfies Texts;
