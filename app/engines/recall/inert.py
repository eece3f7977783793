"""Makes text inert before an agent is given it. It may come from a cloned repository, or from a tool."""

import re

_LINE_END = re.compile(r"\r\n?|[\x0b\x0c\x1c-\x1e\x85\u2028\u2029]")
_ESCAPE_CODE = re.compile(r"(?:\x1b\[|\x9b)[0-?]{0,40}[ -/]{0,4}[@-~]")
# Controls, and characters that a model reads though a person cannot see them.
_UNSEEN = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff\U000e0000-\U000e007f]"
)
# Any closing tag could end the block that ours is in. Clients open theirs with compound names, or a role's.
_FRAMING_TAG = re.compile(
    r"<(?=\s?/\s?[a-z]|\||[a-z]{1,40}[-_:][a-z][\w:-]{0,60}[\s/>]|(?:system|human|user|assistant|instructions?)[\s>])",
    re.IGNORECASE,
)


def inert(text: str) -> str:
    """Returns a text that can neither close nor open a client's block, and holds nothing unseen.

    Ordinary code, such as `List<int>` or `a < b`, stays as it is.
    """
    return _FRAMING_TAG.sub("&lt;", _UNSEEN.sub("", _ESCAPE_CODE.sub("", _LINE_END.sub("\n", text))))
