"""The names by which people introduce themselves, and greet each other, in a conversation."""

import re

_SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗高郑梁谢宋唐许邓韩冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁任卢姚沈钟姜崔谭陆范汪廖"
    "石金韦贾夏付方邹熊白孟秦邱侯江尹薛闫段雷龙黎史陶贺毛郝顾龚邵万覃武钱戴严莫孔向常汤"
)
_FULL = rf"(?:欧阳|司马|上官|诸葛|[{_SURNAMES}])[\u4e00-\u9fff]{{1,2}}?"
_END = r"(?![\u4e00-\u9fff])"
_LATIN = r"(?-i:[A-Z][a-z]+(?: [A-Z][a-z]+){0,2})"
_NAMED = re.compile(
    "|".join(
        (
            rf"(?:我叫|我是|(?:姓名|名字|收[件货]人|联系人)[是为叫:：] ?|[您你]好[,， ]?)({_FULL}){_END}",
            rf"(?<![\u4e00-\u9fff])({_FULL})(?=[,， ]?[您你]好|先生|女士|小姐)",
            rf"\b(?:my name is|mrs?\.?|ms\.?) ({_LATIN})",
            rf"\b(?:i am|i['’]m|this is|dear|hi|hello|hey|thanks|thank you),? ({_LATIN})(?= ?(?:[,.!]|$)| here\b)",
            rf"(?:^|[,.!] )({_LATIN}) here(?= ?(?:[,.!]|$))",
        )
    ),
    re.IGNORECASE | re.MULTILINE,
)
# Words that stand where a name would.
_ORDINARY = re.compile(
    r"顾客|顾问|谢谢.?|方便.?|周[末一二三四五六日]|.+[的吗呢啊呀人员师户商板理]|高[中一二三]生?|.*(?:先生|女士|小姐)"
    r"|there|all|everyone|team|again|sir|madam|customer|friend|support|not|same|new|right|still|just|ok|okay|fine|sorry",
    re.IGNORECASE,
)


def names_in(text: str) -> list[str]:
    """A Latin name comes with each of its parts, since a seller goes on with one of them."""
    found = (match[match.lastindex or 0] for match in _NAMED.finditer(text))
    names = (each for name in found for each in (name, *name.split()))
    return [name for name in dict.fromkeys(names) if not _ORDINARY.fullmatch(name)]
