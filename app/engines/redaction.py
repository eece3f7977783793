"""Removes secrets from text before it is stored."""

import re
from collections.abc import Callable

MASK = "[redacted]"
SHORTEST_TOKEN = 15
MOST_NESTED_LABELS = 4

_TOKENS = re.compile(
    r"""-----BEGIN[A-Z ]*PRIVATE\ KEY[A-Z ]*-----.*?(?:-----END[A-Z ]*-----|\Z)
    |(?<![A-Za-z0-9])(?:
        (?:sk|pk|rk)[-_](?:ant|proj|live|test|or|svcacct)[-_][\w-]{12,}|sk-[A-Za-z0-9]{20,}|whsec_[\w+/]{16,}
        |gh[pousr]_\w{20,}|github_pat_\w{20,}|gl(?:pat|rt|dt|ptt)-[\w.-]{16,}|(?:xox[a-z]|xapp)-[\w-]{10,}
        |(?:AKIA|ASIA)[A-Z0-9]{16}|AIza[\w-]{30,}|ya29\.[\w.-]{20,}|GOCSPX-[\w-]{20,}|(?:SK|AC)[0-9a-f]{32}
        |(?:hf|npm|gsk|r8|sbp|dop_v1|shp(?:at|ss|ca)|lin_api|ntn|secret|dckr_pat|glsa|phx)_(?=[\w-]*[A-Z0-9])[\w-]{24,}
        |(?:pypi|xai|pplx|tskey|sq0atp|sq0csp|PMAK)-(?=[\w-]*[A-Z0-9])[\w-]{22,}|key-[0-9a-f]{32}|dapi[0-9a-f]{32}
        |[0-9a-f]{32}-us\d{1,2}|SG\.[\w-]{16,}\.[\w-]{16,}|hv[sb]\.[\w-]{20,}|AGE-SECRET-KEY-\w{20,}
        |eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*|\d{8,10}:[\w-]{35}|[MNO][\w-]{23,27}\.[\w-]{6}\.[\w-]{27,}
        |https://(?:hooks\.slack\.com/services|discord(?:app)?\.com/api/webhooks)/[\w/-]+
    )""",
    re.VERBOSE | re.DOTALL,
)
_SECRET_NAME = r"(?:pass(?:word|wd|phrase)|pwd|secret|token|credentials?|(?:api|access|private|account)[ _-]?key|_key)"
_CERTAIN_VALUE = re.compile(
    r"""(?P<label>://[^\s:/@]*:(?=[^\s/]+@)|(?<=\s)(?:-u|--user)\ ["']?[\w.@-]+:(?!\d+\b)|\bmysql\b[^\n]{0,80}\ -p
        |--password[=\ ](?!-)|sshpass\ -p\ ?|[?&](?:sig|signature|X-Amz-Signature)=)
        (?P<value>(?<=:)[^\s/]+(?=@)|[^\s&]+)""",
    re.VERBOSE,
)
# Each label of the pattern above, and of the one below, holds one of these words, at most this far from its start.
_CERTAIN_HINTS = {"://": 0, "-u": 1, "mysql": 0, "pass": 3, "sig": 7}
_NAME_HINTS = {"pass": 0, "pwd": 0, "secret": 0, "token": 0, "credential": 0, "key": 8, "bearer": 0, "basic": 0}
_NAMED_VALUE = re.compile(
    rf"""(?P<label>{_SECRET_NAME}(?:[_-]\w{{1,20}})?["']?(?:(?P<assigned>[ \t]*(?:=>?|:=?)[ \t]*)
            |(?:\ (?:for|of|on|to)(?:\ [\w.-]{{1,30}}){{1,4}})?\ (?:is|was|to):?\ |\ )|\b(?:bearer|basic)\ )
        (?P<value>"[^"\n]{{4,200}}"|'[^'\n]{{4,200}}'|`[^`\n]{{4,200}}`|[^\s,;"'`]{{4,}})""",
    re.VERBOSE | re.IGNORECASE,
)
_RANDOM_RUN = re.compile(r"(?<![\w+/-])[A-Za-z0-9+/_-]{32,}={0,2}")
_REFERENCE = re.compile(r"[$<{(\[/~]|\./|[A-Z]+(?:_[A-Z0-9]+)+$|[\w.]+[(\[]|[a-z_]+(?:\.[A-Za-z_]+)+$|\d{1,5}[a-z]*$")


_SECRET_STORE = re.compile(
    r"(?:^|[\s/\\])(?:\.env(?!\.example)[\w.]*|\.netrc|\.npmrc|\.pgpass|id_(?:rsa|ed25519|ecdsa)|\.?credentials[\w.]*"
    r"|secrets?\.\w+|\S+\.(?:pem|key|p12|tfvars)|server\.token)(?:\s|$)|^\$ (?:env|printenv|set|export)(?: *\||$)"
)


def holds_secrets(subject: str) -> bool:
    """A file or command whose output is mostly secrets, of shapes that no pattern could be trusted to know."""
    return bool(_SECRET_STORE.search(subject))


def redact(text: str) -> str:
    """Each pattern is tried only if a far cheaper test shows that it could match."""
    long_words = [word for word in text.split() if len(word) >= SHORTEST_TOKEN]
    if "-----BEGIN" in text or (long_words and _TOKENS.search(" ".join(long_words))):
        text = _TOKENS.sub(MASK, text)
    text = _replace_labelled(text, _CERTAIN_HINTS, _CERTAIN_VALUE, lambda match: match["label"] + MASK)
    text = _replace_labelled(text, _NAME_HINTS, _NAMED_VALUE, _mask_named)
    if any(_looks_random(run) for word in long_words if len(word) >= 32 for run in _RANDOM_RUN.findall(word)):
        text = _RANDOM_RUN.sub(lambda match: MASK if _looks_random(match[0]) else match[0], text)
    return text


def _replace_labelled(
    text: str, hints: dict[str, int], pattern: re.Pattern[str], replace: Callable[[re.Match[str]], str]
) -> str:
    # Unlike a plain `lower`, this keeps every character in its place.
    lowered, starts = text.encode("ascii", "replace").lower().decode(), set[int]()
    for hint in filter(lowered.__contains__, hints):
        at = -1
        while (at := lowered.find(hint, at + 1)) >= 0:
            starts.update(range(at - hints[hint], at + 1))
    if not starts:
        return text
    pieces, done = list[str](), 0
    for start in sorted(starts):
        if start >= done and (match := pattern.match(text, start)):
            pieces += text[done:start], replace(match)
            done = match.end()
    return "".join(pieces) + text[done:]


def _mask_named(match: re.Match[str], depth: int = 0) -> str:
    """ "The token is refreshed hourly" and `token = os.environ[...]` name a secret without holding one."""
    label, raw = match["label"], match["value"]
    value = raw.strip("\"'`").rstrip(".:)")
    quoted = raw[0] in "\"'`"
    mixed = bool(re.search(r"[^\W\d]", value) and re.search(r"[\d!@#%^&*+]", value))
    password = bool(re.match(r"(?i)pass|pwd", label))
    if _REFERENCE.match(value):
        secret = False
    elif match["assigned"]:
        secret = password or label.endswith("=") or (mixed and len(value) >= 6) or (quoted and len(value) >= 8)
    elif label.count(" ") > 1:
        secret = (password and (quoted or mixed)) or (mixed and len(value) >= 12) or len(value) >= 20
    else:
        secret = mixed and len(value) >= (8 if password else 16)
    if secret or depth == MOST_NESTED_LABELS:
        return label + MASK
    # What is left alone may itself hold a label, as in "token: password=…".
    return label + _NAMED_VALUE.sub(lambda inner: _mask_named(inner, depth + 1), raw)


def _looks_random(run: str) -> bool:
    """Keys switch between cases and digits every few characters; names, paths and commit hashes do not."""
    if not (re.search("[a-z]", run) and re.search("[A-Z]", run) and re.search(r"\d", run)):
        return False
    pieces = re.findall(r"[A-Z]?[a-z]+|[A-Z]+|\d+", run)
    return len(pieces) > len(run) / 3.5 and not re.search(r"[a-z]{9}|[0-9a-f]{8}-[0-9a-f]{4}", run)
