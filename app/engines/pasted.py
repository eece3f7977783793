"""Tells what a person typed from what they pasted. Nothing in a transcript marks the difference."""

import re
from collections.abc import Iterator

MAX_TYPED_PARAGRAPH = 1200
MAX_FRAME_PARAGRAPH = 400
MAX_TYPED_PROMPT = 3000

_FENCED_OR_TAG = re.compile(r"```.*?(?:```|\Z)|\"\"\".*?\"\"\"|^[ \t]*<([a-z][\w-]*)>", re.DOTALL | re.MULTILINE)
_CLOSING_TAG = re.compile(r"</([a-z][\w-]*)>")
_MACHINE_LINE = re.compile(
    r"""^\s*(?:[>$#│┃|⎿⏺●❯➜✓✗✔✘×{}\[\]]|//|/\*|@@|\+\+\+|---|\d{4}-\d\d-\d\d[T ]\d|\d\d:\d\d:\d\d
        |at\s\S+\s\(|File\s"|Traceback|[\w.]*(?i:error|exception|warning|fatal|hint|panic):|(?:ERROR|WARN|INFO|DEBUG)\b
        |npm\s(?:ERR|WARN|warn|error)|\S+:\d+:)
        |\b(?:error|fatal|warning):\s|\blevel=|[{}]\s*$|\);\s*$|^(?:\ {4}|\t)|\S\ {4,}\S""",
    re.VERBOSE,
)
_OPENS_AS_PROSE = re.compile(r"(?!error|exception|warn|fatal|hint|panic|npm )[a-z'’]+[:,]?(?: [a-z'’]+){3}", re.I)
_DOCUMENT_MARK = re.compile(r"^[^\S\n]*+(?:#{1,4} \S|[⏺●⎿│┌├]|\|.*\|\s*$)|\*\*[^*\n]+\*\*|[✅❌⚠]| — ", re.MULTILINE)
_INTRODUCES_PASTE = re.compile(
    r"\b(?:(?:says?|said|wrote|writes|replied|reads|suggests?|suggested|prints?|printed|pasted?)(?: this| that)?"
    r"|(?:review|feedback|comments?|output|logs?|errors?|e-?mail|message|response|readme|article|post|ticket|issue"
    r"|report|findings|snippet|translate|summari[sz]e|proofread)\b[^.:\n]{0,50}):(?=\s*\n|\s+[\"“])"
    # Words for a document may follow on the same line.
    r"|\b(?:(?:add|put|append|insert|write|paste|stick|save|draft|reword|rewrite|polish|change|replace|next|here'?s)\b"
    r"[^.:\n]{0,60}\b(?:guide|readme|docs?|page|post|article|essay|policy|handbook|manual|faq|slide|section|paragraph"
    r"|chapter|intro|tagline|headline|copy|text|wording|prompt|letter|e-?mail)\b[^.:\n]{0,30}|(?:say|read)):\s",
    re.IGNORECASE,
)
_ABOUT_MEMORY = re.compile(r"\b(?:memory|rules?|claude|agents)\b", re.IGNORECASE)
# What we gave the agent, in any version: its paragraph, and any list that was set off from that.
_INJECTION = re.compile(
    r"(?:\bFrom\s+Dormouse[,:]\s|\bFacts on record for this project:)"
    r"(?:[^\n]++|\n(?![^\S\n]*+\n)|\n\s*+(?=[-*•>(]|\d++[.)]))*+"
)
# A short or unclosed one matches too, so that it is not read again from each opening mark inside it.
_QUOTATION = re.compile(r"(?<!\w)[\"“](?:(?P<long>(?:[^\s\"”]++\s++){7}[^\"”]*+[\"”])|[^\s\"”][^\"”]*+)")


def typed_paragraphs(prompt: str) -> list[list[str]]:
    """Returns the lines that the person typed themselves, paragraph by paragraph."""
    unfenced = "\n\n".join(_outside_fences(_before_announced_paste(_INJECTION.sub("\n\n", prompt))))
    text = _QUOTATION.sub(lambda quotation: "“…”" if quotation["long"] else quotation[0], unfenced)
    paragraphs = [paragraph for paragraph in re.split(r"\n\s*\n", text) if paragraph.strip()]
    if len(text) > MAX_TYPED_PROMPT or (len(text) > MAX_FRAME_PARAGRAPH and len(_DOCUMENT_MARK.findall(text)) >= 3):
        # Around a pasted document, only a short opening or closing remark is the person's.
        frame = paragraphs[:1] + paragraphs[1:][-1:]
        paragraphs = [part for part in frame if len(part) <= MAX_FRAME_PARAGRAPH and not _DOCUMENT_MARK.search(part)]
    output = [place for place, part in enumerate(paragraphs) if len(_machine_lines(part)) >= 2]
    if output:
        # Terminal output holds prose too, so only what comes before it and a closing remark are trusted.
        paragraphs = paragraphs[: output[0] + 1] + paragraphs[output[-1] + 1 :][-1:]
    typed = (_typed_lines(paragraph) for paragraph in paragraphs if len(paragraph) <= MAX_TYPED_PARAGRAPH)
    return [lines for lines in typed if lines]


def _before_announced_paste(prompt: str) -> str:
    """Cuts a prompt off where it announces a paste.

    After "the reviewer said:", the rest is someone else's unless a fence or quotation marks its end.
    """
    match = _INTRODUCES_PASTE.search(prompt)
    if not match or _ABOUT_MEMORY.search(match[0]) or prompt[match.end() :].lstrip().startswith(("```", ">", '"', "“")):
        return prompt
    return prompt[: match.end()]


def _outside_fences(text: str) -> Iterator[str]:
    """Yields the parts of a text outside fences, and outside any tag that opens a line and is closed later."""
    last_closed = {tag[1]: tag.start() for tag in _CLOSING_TAG.finditer(text)}
    start = at = 0
    while match := _FENCED_OR_TAG.search(text, at):
        tag, at = match[1], match.end()
        if not tag or last_closed.get(tag, -1) >= at:
            yield text[start : match.start()]
            start = at = text.index(f"</{tag}>", at) + len(f"</{tag}>") if tag else at
    yield text[start:]


def _machine_lines(paragraph: str) -> list[str]:
    lines = paragraph.strip("\n").splitlines()
    # A sentence by itself may well end in a bit of code, or name an error.
    if len(lines) == 1 and _OPENS_AS_PROSE.match(lines[0]):
        return []
    return [line for line in lines if _MACHINE_LINE.search(line.rstrip())]


def _typed_lines(paragraph: str) -> list[str]:
    lines, machine = paragraph.strip("\n").splitlines(), _machine_lines(paragraph)
    return [line.strip() for line in (lines[:1] if len(machine) >= 2 else lines) if line not in machine]
