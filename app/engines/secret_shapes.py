"""What secrets, and the words that announce them, look like.

Where a shape depends on how a run of characters ends, a run of several hundred counts as a secret however it ends.
Otherwise each opening inside the run would be followed to that end again.
"""

import re

# Known by their own form, wherever they stand: after an escape or a colour code too.
TOKENS = re.compile(
    r"""-----BEGIN(?>[A-Z ]*?PRIVATE\ KEY)[A-Z ]*+-----.*?(?:-----END[A-Z ]*-----|\Z)
    |(?:(?<![A-Za-z0-9])|(?<=\\[nrt]|\dm)|(?<=%[0-9A-F]{2}|bot))(?:
        (?:sk|pk|rk)[-_](?:ant|proj|live|test|or|lf|svcacct)[-_][\w-]{12,}|sk-[A-Za-z0-9]{20,}|whsec_[\w+/]{16,}
        |gh[pousr]_\w{20,}|github_pat_\w{20,}|gl(?:pat|rt|dt|ptt)-[\w.-]{16,}|(?:xox[a-z]|xapp)-[\w-]{10,}
        |(?:AKIA|ASIA)[A-Z0-9]{16}|AIza[\w-]{30,}|ya29\.[\w.-]{20,}|GOCSPX-[\w-]{20,}|(?:SK|AC)[0-9a-f]{32}
        |(?:hf|npm|gsk|r8|sk|sbp|do[opr]_v1|shp(?:at|ss|ca|pa)|lin_api|ntn|secret|dckr_pat|glsa|glc|phx|figd|nfp|sntry[su]
            |lsv2_(?:pt|sk)|rubygems)_(?=[\w-]{200}|[\w-]*[A-Z0-9])[\w-]{24,}
        |(?:pypi|xai|pplx|tskey|tvly|xkeysib|sq0atp|sq0csp|PMAK|NRAK
            |pat-(?:na|eu)\d)-(?=[\w-]{200}|[\w-]*[A-Z0-9])[\w-]{22,}
        |(?:key-|fc-|pul-|dapi)[0-9a-f]{32,}|[0-9a-f]{32}-us\d{1,2}|SG\.[\w-]{16,}\.[\w-]{16,}|AGE-SECRET-KEY-\w{20,}
        |(?:hv[sb]|dp\.(?:pt|st|sa))\.[\w.-]{20,}|ATATT3[\w=-]{20,}|[\w~.-]{3}\dQ~[\w~.-]{30,}
        |eyJ(?:[\w-]{500}[\w.-]*|[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*)
        |\d{8,10}:[\w-]{35}|[MNO][\w-]{23,27}\.[\w-]{6}\.[\w-]{27,}
        |\$(?:2[aby]|[156y]|apr1|argon2id?)\$[\w./$=,+]{20,}
        |https://(?:hooks\.slack\.com/services|discord(?:app)?\.com/api/webhooks)/[\w/-]+
    )""",
    re.VERBOSE | re.DOTALL,
)
SHORTEST_TOKEN = 15

# Whatever stands in one of these places is a secret.
CERTAIN_VALUE = re.compile(
    r"""(?P<label>://[^\s:/@]*:(?=[^\s/]+@|(?!\d+/)[^\s@]{1,80}@)|://(?=\w{20,}@)
        |(?<=\s)(?:-u|--user)\ ["']?[\w.@-]+:(?!\d+\b)|\b(?:mysql(?:dump|admin)?|mariadb)\b[^\n]{0,80}\ -p
        |(?:\blogin|\bmongo(?:sh|dump|restore)?)\ (?:[^\n|;&]{0,80}\ )?-p\ (?!-)
        |requirepass[ ]|redis-cli\ (?:[^\n|;&]{0,80}\ )?-a[ ]
        |--password[=\ ](?!-)|sshpass\ -p\ ?
        |\bmachine\s+\S{1,80}\s+login\s+\S{1,80}\s+password[ ]|(?i:identified\ by\ (?=['"])|with\ password\ (?='))
        |[?&](?:sig|signature|X-Amz-Signature)=|echo\ (?=\S{1,80}\ ?\|\ ?sudo\ -S)|:5432:[\w*-]+:[\w*-]+:)
        (?P<value>(?<=[:/])(?:(?:[^\s/]+|[^\s@]+)(?=@)|\S{500,})|"[^"\n]{1,200}"|'[^'\n]{1,200}'|[^\s&]+)""",
    re.VERBOSE,
)
# A pattern is tried only where one of its hints occurs, from as many characters before it as are given here.
CERTAIN_HINTS = {"pass": 7, "sig": 7, "-u": 1, "| sudo -s": 86, "|sudo -s": 86} | dict.fromkeys(
    ("://", "mysql", "mariadb", "mongo", "machine ", "login ", "redis-cli", "identified by", ":5432:"), 0
)

_OTHER_LANGUAGES = ("contraseña", "mot de passe", "пароль", "密码", "パスワード", "비밀번호")
_PASSWORD = r"pass(?:word|wd|phrase|wort)|pwd|(?<=[_\"'])pass\b|(?<![a-z])pw\b|mnemonic|" + "|".join(
    map(re.escape, _OTHER_LANGUAGES)
)
_SECRET_NAME = rf"(?P<password>{_PASSWORD})|secret|token|credentials?|(?:api|access|private|account)[ _-]?key|_key"
_QUOTED = r""" "[^"\n]{4,200}"|'[^'\n]{4,200}'|`[^`\n]{4,200}`|\\"[^"\n]{4,200}" """
# A comma or a semicolon ends a value, unless the same word goes on after it.
_BARE_CHARACTER = r"""(?:(?!</)[^\s,;"'`]|[,;](?=[^\s,;"'`])(?![\w ]{1,30}[=:]))"""
# Four or more. Repeating the group itself would take memory for each character.
_BARE = rf"{_BARE_CHARACTER}{{4}}\S*?(?!{_BARE_CHARACTER})"
# What follows one of these names may be a secret, or talk about one.
NAMED_VALUE = re.compile(
    rf"""(?P<label>(?:{_SECRET_NAME})(?:[_-]\w{{1,20}})?(?:\\?["']\]?|\*\*|`)?
            (?:(?P<assigned>(?::\ ?(?i:str|string))?[ \t]*(?:=>?|:=?(?!:)|\uff1a)(?:\*\*)?[ \t]*
                    |>(?=[^<\s]{{500}}|[^<\s]++</)|\s+value[:=]\ ?)
                |(?P<told>(?:\ (?:for|of|on|to)(?:\ [\w.-]{{1,30}}){{1,8}}?)?\ (?:is|was|to):?\ )|\ )
            |\b(?:bearer|basic)\ |(?P<header>authorization["']?:\ ?["']?[a-z]+\ ))
        (?P<value>{_QUOTED}|{_BARE})""",
    re.VERBOSE | re.IGNORECASE,
)
_NAMES = ("pass", "pw", "mnemonic", "secret", "token", "credential", *_OTHER_LANGUAGES)
NAME_HINTS = {"key": 8} | dict.fromkeys((*_NAMES, "bearer", "basic", "authorization"), 0)

# A word that means nothing is a secret if it stands near one of these, however the two are joined.
NEARBY_NAME = re.compile(
    rf"""(?:(?P<password>{_PASSWORD}|credentials?|creds|log\ ?in\ (?:with|as|is)|@tcp\(|auth=\()
        |(?:secret|token|key|auth|salt|cookie)s?(?!(?-i:[a-z]))|authorization|sessid)""",
    re.VERBOSE | re.IGNORECASE,
)
NEARBY_HINTS = dict.fromkeys(
    (*_NAMES, "creds", "login ", "log in ", "@tcp(", "key", "auth", "salt", "cookie", "sessid"), 0
)


HINTS = (*CERTAIN_HINTS | NAME_HINTS | NEARBY_HINTS,)
HARMLESS_LABEL = re.compile(r"(?i)(?:commit|revert|sha\d*|hash|digest|checksum|\bsession|(?:\b|_)id)\W{1,4}$")
# As in "the password is incorrect".
DESCRIPTION = re.compile(r"(?:ed|ing|ly|ble|ive|[ae]nt|[ao]ry|al|ct|en|ous|less|where|text|self|default)$")

# A variable, a placeholder, a path, a call or a small number.
REFERENCE = re.compile(r"[$<{(\[/~]|\./|[A-Z]+(?:_[A-Z0-9]+)+$|[\w.]+[(\[]|[a-z_]+(?:\.[A-Za-z_]+)+$|\d{1,5}[a-z]*$")

SECRET_STORE = re.compile(
    r"(?:^|[\s/\\])(?:\.env(?!\.example)[\w.]*|\.netrc|\.npmrc|\.pgpass|id_(?:rsa|ed25519|ecdsa)|\.?credentials[\w.]*"
    r"|secrets?\.\w+|server\.token)(?:\s|$)|\S\.(?:pem|key|p12|tfvars)(?:\s|$)"
    r"|^\$ (?:env|printenv|set|export)(?: *\||$)"
)
