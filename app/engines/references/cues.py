"""The words that say a named thing need not be there. In the text that they are matched to, § stands for a name."""

import re


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


_PAST = "(?:removed|deleted|renamed|replaced|moved|dropped|retired|merged|superseded|deprecated|migrated|split|gone)"

GONE_BEFORE = _any(
    r"\b(?:removed|deleted|dropped|retired|replace[sd]|supersede[sd]|deprecated)(?! (?:by|with|in|from|via)\b)",
    r"\b(?:former|previously|(?<!is )used to|no longer|originally|instead of|rather than|(?:the|an) old)",
    r"\b(?:renamed|moved|migrated|switched|extracted|ported|split|adapted|consolidated)(?: out)? (?:from|of|§)",
    r"\b(?:was|were|old|delete|remove|rename|legacy|previous|original):? §",
    "旧|以前|而非|기존",
)
GONE_AFTER = _any(
    rf"\b(?:was|were|been|got)(?: now| \w{{1,20}}ly| all| both)? {_PAST}\b",
    rf"^[\W§]{{0,9}}(?:(?:\w{{1,20}} )?(?:is|are) (?:now |both )?{_PAST}|{_PAST}(?! [a-z]{{5}})|obsolete)\b",
    r"\b(?:no longer|used to (?:be|live|hold)|not (?:yet|present|in (?:the|this) repo))\b",
    r"\b(?:does|do|did|may|might|must|should)(?: not|n['’]t) exist",
    rf"[(\[]{_PAST}\b",
    "已删除|已移除|废弃|不存在|削除|廃止|삭제됨",
)
UNSURE = _any(
    r"\bif (?:it |they |one |§ )?(?:is |are )?(?:exists?|present|available|missing|absent|found)\b",
    r"\b(?:when|where) (?:present|available|it exists)|\bif (?:there|an? §|§)|\boptional §",
    r"\b(?:planned|not yet|to be (?:created|added|written|implemented)|tbd|coming soon)\b",
    r"\b(?:git[- ]?ignored|untracked|local[- ]only|not (?:committed|tracked|checked in|in git))\b",
    r"[(\[](?:optional|future|todo|if (?:any|needed))\b",
    "待开发|待创建|计划|予定|예정|不再|不要|禁止|しないで|금지",
)
# "Never edit §" takes it to be there.
STILL_THERE = _any(r"\b(?:edit|modify|touch|change|forget|skip|bypass|outside|except|unless|without \w{1,20}ing)")
WARNS = _any(r"❌|\b(?:wrong|bad|never (?:use|run)|(?:don['’]t|do not) (?:use|run|do))\b")
MAKES = _any(r"\b(?:create|add|write|generate|touch)s?:? (?:(?:an?|the|new|file|called|named) ){0,4}\W{0,3}$")
EXAMPLE = _any(
    r"\b(?:e\.?g\b|for (?:example|instance)|examples?\W{0,3}(?:[:|(]|$)|such as|like\b|ex[:.]|say\b|named|naming)",
    r"\b(?:(?:camel|pascal|kebab|snake|lower|upper)[ _-]?case|suffix|prefix|(?:good|bad)\W{0,3}:|becomes|maps? to)",
    r"\b(?:single|specific|one|individual|particular) (?:\w{1,20} )?(?:test|file|spec|module|suite)",
    r"[✅❌例如]|예[:시)]",
)
LISTS_EXAMPLES = _any(r"\be\.g\b|\bsuch as|\blike(?: this)?(?::| ?$| §)")
OR_THE_LIKE = _any(r"\bor (?:the )?(?:equivalent|similar|whatever)\b")
OUTPUT = _any(
    r"\b(?:(?:creat|generat|sav|produc)(?:e|es|ed|ing)|writ(?:e|es|ten|ing)|outputs?|emit(?:s|ted)?|cached)\b",
    r"\b(?:scaffold|download|persist)(?:s|ed)?\b|\bcop(?:y|ies|ied)\b[^.]{0,40}\b(?:to|into)\b",
    r"\b(?:compile|build|export|log|install)(?:s|d|ed)? (?:to|into)\b|\badd (?:an? )?new\b",
    r"\b(?:will|would|could|might|consider|propos\w{1,4}|suggest\w{0,4}|looks? for|searches|falls? back)\b",
    "生成|创建|新建|输出|保存|作成|出力|생성|저장",
)
IS_OUTPUT = _any(
    r"^[\W§]{0,9}(?:(?:is|are|gets?|will be) )?(?:auto-?|automatically )?(?:generated|created|written|built)\b",
    r"[(\[#] ?(?:auto-?)?(?:generated|created|build output)\b|\bat runtime\b|\(runtime\b",
    r"^[\W§]{0,3}(?:[→⇒]|->) ?§",
    "を作成|を生成|생성",
)
OTHER_REPOSITORY = _any(
    r"\b(?:sibling|separate|other|another|external|companion|target|that|their|consumer|upstream|user['’]?s?)"
    r" (?:repo|repository|project)s?\b",
    r"\b(?:in|from) (?:the )?(?!th(?:e|is)\b|same|our|main|each|your|a\b|git|root|current)[\w§-]{1,40}"
    r" repo(?:sitory)?\b(?! root)",
    r"\brepo {1,4}§",
)
ELSEWHERE = _any(
    r"\bupstream\b|\b(?:in|inside|on) the (?:container|image|vm|bucket|vault|user['’]s)\b",
    r"\b(?:each|every) \w{1,20} (?:has|gets|contains|needs|must|should|follows)\b",
)
AWAY = re.compile(r"(?<![\w.>}*])(?:~|\$\{?\w{2,40}\}?|%\w{2,40}%|/(?:etc|var|usr|opt|home|tmp|Users))[/\\]")
SECTION_OF_NOTHING = _any(
    r"\b(?:removed|deleted|retired|change ?log|recent changes|(?:version|change|migration) history)\b",
    r"\b(?:roadmap|planned|future|proposed|to create|not yet|todo)\b",
    r"\b(?:(?:do not|don['’]t|never) (?:use|create|run|add|commit)|forbidden)\b",
    r"\| ?(?:old|before|was|previous)\b",
    "变更记录|更新日志|変更履歴",
)
SECTION_OF_LITTLE = _any(
    r"\b(?:examples?|naming|templates?|outputs?|artifacts|generated|recommended|suggested|typical)\b",
    r"\bruntime (?:data|files|state|dir)|示例|命名|예시",
    # A recipe names the files that its reader is to make.
    r"\b(?:(?:add|creat|writ)(?:e|ing)? (?:an? |your )?new|step \d)|添加|新增|步骤|追加|추가",
)
# Notes and what people say are mostly history, where a file of instructions is mostly about today.
TELLING = _any(
    r"\b(?:e\.g|for example|such as|like|writ(?:es?|ten) to|instead of|if|will|planned|todo)\b",
    r"\b(?:(?:creat|generat|remov|delet|renam|replac)\w|publish|global)",
    r"\b(?:moved|dropped|switched|migrated|used to|formerly|legacy)\b",
)
