import type { Texts } from "@/i18n";

export default {
  page: {
    account: {
      title: ["我的账号", "My account"],
      about: ["修改密码后，其他设备会退出登录。", "Changing your password signs your other devices out."],
    },
    keys: {
      title: ["API 密钥", "API keys"],
      about: ["供程序调用。员工请使用各自的账号。", "For programs. People should use their own accounts."],
    },
  },
  people: {
    changePassword: ["修改密码", "Change password"],
    key: ["密钥", "key"],
    keyShownOnce: ["请现在保存这个密钥，它不会再显示", "Save this key now. It is not shown again."],
    noAccount: [
      "您是用密钥登录的，没有账号。可以在“员工”页面建一个。",
      "You signed in with a key, which has no account. Make one on the Staff page.",
    ],
  },
  field: { current_password: ["当前密码", "Current password"], new_password: ["新密码", "New password"] },
  hintIn: {
    NewKey: {
      contact_id: [
        "仅用于客户端密钥：把它固定给一位客户。",
        "For a client key only: the one contact that it speaks as.",
      ],
    },
  },
} satisfies Texts;
