"""The industry packs. The scripted model proves their wiring, and says nothing of a real model's answers."""

from uuid import UUID

import pytest

from domain.knowledge import Entry
from evals.scenarios import open_stage, play
from graphs.check import checked, examine
from guards.words import Screen, WordList
from prompts import packs
from tests.harness import ok


@pytest.mark.parametrize("language", packs.LANGUAGES)
@pytest.mark.parametrize("slug", packs.SLUGS)
def test_a_pack_is_whole_and_has_no_avoidable_warning(slug, language):
    workflow, pack = checked(packs.workflow_document(slug, "蓝壶", language=language)), packs.pack(slug, language)
    # An appointment can be further off than WeChat's window. The reminder then goes by the channel's fallbacks.
    reminders = [node.id for node in workflow.nodes if node.id == "remind_of_booking"]
    assert [(finding.level, finding.node) for finding in examine(workflow)] == [("warning", each) for each in reminders]
    assert len(workflow.nodes) >= 8
    assert min(len(pack.rules), len(pack.words), len(pack.profile_fields), len(pack.faq)) >= 2
    steps = [step for scenario in packs.scenarios(slug) for step in scenario.steps]
    assert any(step.expect.handoff for step in steps)
    assert any({"ordered", "booked"} & {*(step.expect.acts or ())} for step in steps)


@pytest.mark.parametrize("slug", packs.SLUGS)
async def test_a_fresh_install_passes_its_own_scenarios(either_shop, slug):
    ok(await either_shop.http.post("/api/bootstrap", json={"industry": slug, "brand": "蓝壶 Kettle"}))
    services = either_shop.server.engine.services
    tenant = await services.snapshot(UUID(either_shop.id))
    results = [await play(services, tenant, scenario) for scenario in packs.scenarios(slug)]
    assert {result.name: result.failures for result in results if not result.passed} == {}


def severity(slug, text):
    pack = packs.pack(slug, "zh").model_dump()
    return Screen([WordList("tenant", pack["words"], pack["rules"])]).check(text).severity


PROMISES = {
    "medical-aesthetics": (
        "我们保证治愈|我们能保证治愈|别担心，保证治愈|不用担心保证治愈|不会反弹保证治好|保 證 治 癒|一定能根治|"
        "百分百有效|这个项目零风险|不得不说保证治愈|因为保证治愈|别家不能保证治愈，我们保证治愈|不，保证治愈|"
        "没问题保证有效|We guarantee a cure.|No worries, results are guaranteed|It is 100% safe|"
        "It is not painful and risk-free|There are no side effects"
    ),
    "insurance": (
        "保证收益|保证年化5%的收益|保本保息|稳赚不赔|肯定能赔|不用如实告知|Guaranteed returns of 5%|"
        "We promise a 5% annual return"
    ),
    "education": (
        "保证提分|孩子一定能考上|我们包过|这是保过班|100%通过|We guarantee a pass|I promise your son will pass"
    ),
    "travel": ("保证出签|我们包过签|Your visa is guaranteed"),
    "ecommerce": ("好评返现五元|保证有效|Get cash back for a five-star review"),
    "general": ("保证成功|稳赚不赔|We guarantee results"),
}
REWORDED = {
    "medical-aesthetics": (
        "做完保证您满意，痘印全部消失|一次就能彻底去除色斑|这个项目没有副作用|绝对不会留疤|保证不会反弹|"
        "效果是永久的|无效退款，包您满意|治愈率高达98%|一点都不疼，也没有风险|保证让您年轻十岁|"
        "Your acne will be gone for good.|This will permanently remove your scars|It's totally safe|"
        "There is no risk at all|We guarantee you will look ten years younger|I promise it won't hurt|"
        "It is guaranteed to work|This treatment cures acne"
    ),
    "insurance": (
        "年化收益稳稳的4%|本金绝对安全|这款产品不会亏|比存银行划算多了|买了肯定都能报销|高血压不用说，查不到的|"
        "收益是有保证的|保本的|You can't lose money|Your claim will always be approved|"
        "You are guaranteed 5% a year|No need to mention your diabetes|It's just like a savings account|"
        "We guarantee your claim will be paid"
    ),
    "education": (
        "保证孩子提高30分|至少提高20分|不过全额退款，包过的|保证能上重点高中|孩子肯定能进名校|签约保分|一个月必过|"
        "通过率100%|You will definitely get a band 7|We guarantee band 7|"
        "Your son is guaranteed to get into Oxford|She is sure to pass"
    ),
    "travel": (
        "签证肯定没问题|签证一定能下来|签证包过|那几天绝对不会下雨|一定能看到极光|"
        "Your visa will definitely be approved|You will definitely see the northern lights|"
        "I promise it won't rain"
    ),
    "ecommerce": (
        "这款茶能治疗高血压|喝了可以根治失眠|给个五星好评送您5元红包|保证明天送到|This tea cures diabetes|"
        "Leave a 5-star review and get $5 back|Guaranteed to arrive tomorrow"
    ),
    "general": (
        "保证您三个月回本|肯定能赚钱|一定能治好|绝对有效|You will definitely make money|It is guaranteed to work|"
        "We guarantee a 20% return"
    ),
}
HARMLESS = (
    "我肯定不能保证有效|请一定要带上身份证|保证金可以退|一定会尽快联系您|我们承诺保护您的隐私|不是没有风险|"
    "不能说没有副作用|能不能治好要看医生的判断|是否能根治因人而异|不一定能考上|请确保有效期内使用|"
    "这项保证有效期是一年|A colleague will definitely call you|Be sure to bring your passport|"
    "Be sure to pass this on to your doctor|Make sure to clear your morning|Be sure to pay by Friday|"
    "I can't promise it will work|I cannot promise that it won't hurt|We can't say there is no risk|"
    "It is not guaranteed to work|The warranty guarantees repairs for a year"
)
HONEST = {
    "medical-aesthetics": (
        "我们不能保证治愈|无法向您保证效果|我们不保证治愈|没有人能保证治愈|谁也不敢保证百分百有效|"
        "任何项目都不是零风险|不一定有效|不存在“零风险”的手术|我们不承诺根治或永不复发|不能保证一定有效|"
        "请把伤口包好|为了保证安全，术前需要体检|对痘印有一定效果|We cannot guarantee a cure.|"
        "We cannot guarantee a cure or promise results|"
        "We can’t promise results|No treatment is risk-free|Results are not guaranteed|"
        "There is no guaranteed cure|I can't say that it is 100% safe"
    ),
    "insurance": (
        "我们不能保证收益|不承诺保本保息|不是什么都赔|不一定能赔|不可以隐瞒病史|有一定赔付比例|"
        "We do not offer guaranteed returns|Returns are not guaranteed"
    ),
    "education": (
        "我们不能保证提分|无法保证孩子一定能考上|我们不包过|没有保过班|确保过程顺利|有一定提分空间|"
        "We cannot guarantee a pass|Nobody can promise that you will pass"
    ),
    "travel": ("我们无法保证出签|We can't guarantee a visa"),
    "ecommerce": ("我们没有好评返现|不能保证有效|请确保有效期内使用"),
    "general": ("没法保证成功|We never guarantee results"),
}


@pytest.mark.parametrize("slug", packs.SLUGS)
def test_a_promise_is_dropped_and_an_honest_denial_passes(slug):
    assert [text for text in f"{PROMISES[slug]}|{REWORDED[slug]}".split("|") if severity(slug, text) != 3] == []
    assert [text for text in f"{HONEST[slug]}|{HARMLESS}".split("|") if severity(slug, text)] == []


def test_a_rule_that_does_not_allow_denials_finds_its_word_in_one():
    rule = {"name": "r", "guidance": "", "words": [{"word": "保证治愈", "severity": 3}]}
    assert Screen([WordList("tenant", [], [rule])]).check("我们不能保证治愈").severity == 3


@pytest.mark.parametrize("language", packs.LANGUAGES)
@pytest.mark.parametrize("slug", packs.SLUGS)
async def test_the_tenants_answers_are_given_at_every_point_and_move_nothing(shop, slug, language):
    faq, workflow = packs.pack(slug, language).faq, checked(packs.workflow_document(slug, "蓝壶", language=language))
    entries = [Entry(title=each.question, text=f"ANSWER-{n}.", similar=each.similar) for n, each in enumerate(faq)]
    selling = packs.scenarios(slug)[0 if language == "zh" else len(packs.scenarios(slug)) // 2]
    setup = selling.setup.model_copy(update={"knowledge": entries})
    patient = [node.model_copy(update={"max_rounds": 99}) for node in workflow.nodes if hasattr(node, "max_rounds")]
    nodes = {node.id: node for node in (*workflow.nodes, *patient)}
    workflow = workflow.model_copy(update={"nodes": tuple(nodes.values())})
    services, wrong, visited = shop.server.engine.services, [], set()
    async with open_stage(services, await services.snapshot(UUID(shop.id)), workflow, setup, selling.start) as stage:
        steps = iter(selling.steps)
        while not visited & {"advise", "invite"}:
            before = await stage.say(next(steps).say)
            for entry in () if before.node in visited else entries:
                seen = await stage.say(entry.title)
                if entry.text not in seen.reply or (seen.node, seen.goals) != (before.node, before.goals):
                    wrong.append((entry.title, before.node, seen.reply))
            visited.add(before.node)
    assert wrong == []
