"""Makes text inert before an agent is given it. It may come from a cloned repository, or from a tool."""

import re
import unicodedata

_LINE_END = re.compile(r"\r\n?|[\x0b\x0c\x1c-\x1e\x85\u2028\u2029]")
_ESCAPE_CODE = re.compile(r"(?:\x1b\[|\x9b)[0-?]{0,40}[ -/]{0,4}[@-~]")
# Scripts and emoji need joiners, but not beside plain letters.
_STRAY_JOINER = re.compile(r"(?<![^\x00-\x7f])[\u200c\u200d\ufe00-\ufe0f]++|[\u200c\u200d](?![^\x00-\x7f])")
_KEPT_CONTROLS = "\t\n\u200c\u200d"
_CLIENT_TAG = (
    r"system(?:[-_](?:reminder|message|prompt))?|human|assistant|user[-_](?:instructions|prompt[\w-]{0,20})"
    r"|function_(?:calls|results)|tool_(?:use|result)|antml:\w{1,30}|(?:task|teammate)-(?:notification|message)"
    r"|local-command-\w{1,20}|command-(?:name|message|args)|environment_context"
)
# Any closing tag could end the block that ours is in.
_FRAMING_TAG = re.compile(rf"<(?=\s*+(?:/\s*+[a-z][\w:-]*+\s*+>|/?\s*+(?:{_CLIENT_TAG})(?![\w-]))|\|)", re.IGNORECASE)


def inert(text: str) -> str:
    """Returns a text that can neither close nor open a client's block, and holds nothing unseen.

    Ordinary code, such as `List<int>` or `deploy <branch-name> </dev/null`, stays as it is.
    """
    plain = _ESCAPE_CODE.sub("", _LINE_END.sub("\n", text))
    seen = "".join(one for one in plain if one in _KEPT_CONTROLS or unicodedata.category(one) not in ("Cc", "Cf", "Cs"))
    return _FRAMING_TAG.sub("&lt;", _STRAY_JOINER.sub("", seen))
