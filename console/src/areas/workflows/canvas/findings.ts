/** The check writes its findings in English. Each `*` is a part that is carried over, in order. Others stay as they are. */

import { language } from "@/i18n";

import type { Finding } from "./document";

const CHINESE = {
  "it is missing": "还没有填写",
  "it cannot be *": "不能是*",
  "there is no start": "没有开始节点",
  "* is the start already": "*已经是开始节点",
  "nothing leads here from the start": "从开始节点走不到这里",
  "an edge leaves an `end`": "结束节点后面还有连线",
  "the node never times out": "这个节点不会超时",
  "the arm * has no edge": "分组*没有连线",
  "this wait never leaves by *": "这个等待不会从*离开",
  "the edges to * and * are both the default": "连到*和*的两条线都没有条件",
  "`each` never leads back here, so only the first item is used": "“每一项”没有连回这里，所以只会处理第一项",
  "the loop * can go round without waiting": "环路 * 会不停地转下去",
  "the exit * has no edge, so the instance completes there": "出口*没有连线，流程会在那里结束",
  "WeChat would refuse this: *": "微信会拒发这条消息：*",
  "the goal * has the type *": "目标*的类型是 *",
  "* is listed twice": "*重复了",
  "* is not an action": "*不是动作节点",
  "* is never *": "*不可能是*",
  "* has no parameter *": "*没有参数*",
  "* requires *": "*需要参数*",
  "a workflow cannot include itself": "工作流不能包含它自己",
  "a side task never times out, so this is ignored": "支线任务不会超时，这项设置不起作用",
  "Lobster sends no event *": "系统不会发出事件*",
  "there is no * `*`, so it is refused": "没有*“*”，所以发不出去",
  "there is no * `*`": "没有*“*”",

  "did you mean *?": "是不是*？",
  "use one of * and so on, or *": "可以用 * 等，或者*",
  "use one of *, or *": "可以用 *，或者*",
  "add a node of the type `start`": "添加一个开始节点",
  "keep one node of the type `start`": "只保留一个开始节点",
  "add an edge to it, or remove it": "连一条线过来，或者删除它",
  "add an edge from the end of its body to *": "把最后一步连回*",
  "add an edge with `exit: *`, or one with no `exit`": "加一条出口为“*”的线，或者一条不指定出口的线",
  "add an edge with `exit: *`": "加一条出口为“*”的线",
  "add it under *": "在整体设置里添加它",
  "add one under *": "在整体设置里添加一个",
  "add that node": "添加这个节点",
  "add it to the API": "给接口加上这个参数",
  "add to it": "请补充",
  "add `*`": "请填写“*”",
  "put a `wait` in it, or remove one of its edges": "在其中加一个等待节点，或者删除一条线",
  "give it a `timeout`": "设置最多等多久",
  "give one a `when` or an `exit`, or remove it": "给其中一条加上条件或出口，或者删除它",
  "name a goal of the type *": "请选择这种类型的目标：*",
  "publish it first, or correct the slug": "先发布它，或者改正标识",
  "register it, or correct the name": "先在外部接口里登记，或者改正名称",
  "wait for a reply before it, *": "先等客户回复，或者改用短信、邮件发送",
  "define it at *": "先在优惠券与赠品里新建",
  "put text in quotes": "给文字加上引号",
  "correct the template": "请改正话术里的变量",
  "correct it": "请改正",
  "shorten it": "请缩短",
  "rename it": "请改名",
  "remove or rename one": "删除其中一个，或者改名",
  "remove the edge": "删除这条线",
  "remove this node": "删除这个节点",
  "remove `exit`": "不指定出口",
  "remove it": "删除它",

  "contact field": "客户字段",
  "published workflow": "已发布的工作流",
  coupon: "优惠券",
  exit: "出口",
  field: "字段",
  gift: "赠品",
  goal: "目标",
  intent: "意图",
  name: "名称",
  node: "节点",
  stage: "阶段",
  tool: "工具",
  variable: "变量",
  worker: "专员",
};
const FORMS = Object.entries(CHINESE).map(
  ([english, chinese]) =>
    [new RegExp(`^${english.replaceAll("?", "\\?").replaceAll("*", "(.+?)")}$`), chinese] as const,
);

function inChinese(text: string): string {
  for (const [pattern, chinese] of FORMS) {
    const parts = pattern.exec(text)?.slice(1);
    // A part between backticks is the workflow's own name for something.
    if (parts)
      return chinese.replace(/“\*”|\*/g, (hole) => (hole === "*" ? inChinese(parts.shift()!) : `“${parts.shift()}”`));
  }
  return text.replace(/`(.*?)`/g, "“$1”");
}

export function worded(finding: Finding): Finding {
  const say = (text: string) => (language.value === "zh" ? inChinese(text) : text.replaceAll("`", ""));
  return { ...finding, problem: say(finding.problem), mend: say(finding.mend) };
}
