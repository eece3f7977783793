"""Finds the commands in a line of shell, as Claude Code does before it applies an `ask` or `deny` rule.

A recorded line may be cut short anywhere, so nothing here needs a quote or a bracket to be closed.
"""

import re
from collections.abc import Iterator

MAX_NESTING = 4
MAX_WRAPPERS = 8

_QUOTED = r"""'[^']*+'?|"(?:[^"\\]|\\.)*+"?"""
_TOKEN = re.compile(
    rf"(?P<skip>#[^\n]*+|\\\n)|(?P<redirect>(?:\d|&)?(?:<<[<-]?|>>|[<>][&|]?)(?!\())|(?P<end>[;&|()`\n]|[$<>]\()"
    rf"|(?P<word>(?:{_QUOTED}|\\[^\n]|\$(?!\()|[^\s;&|()`<>'\"\\$])++)",
    re.DOTALL,
)
_QUOTING = re.compile(r"""'([^']*+)'?|"((?:[^"\\]|\\.)*+)"?|\\(.)""", re.DOTALL)
_SUBSTITUTION = re.compile(r"\\.|\$\(([^)]*+)|`([^`]*+)`?", re.DOTALL)
_ASSIGNMENT = re.compile(r"[A-Za-z_]\w*+=")
_KEYWORDS = frozenset(["if", "then", "elif", "else", "while", "until", "do", "!", "{"])
# Programs that run the rest of their line, each with those of its options that take a value.
_WRAPPERS = {
    "timeout": ("-k", "-s"),
    "sudo": ("-u", "-g"),
    "doas": ("-u",),
    "env": ("-u", "-C"),
    "nice": ("-n",),
    "watch": ("-n",),
    "xargs": ("-n", "-I", "-P", "-L", "-d"),
    **dict.fromkeys(["time", "nohup", "stdbuf", "command", "builtin", "noglob", "exec", "setsid"], ()),
}


def commands_in(line: str) -> Iterator[str]:
    """Yields each command, without quotes or redirections, and again without each thing that it is wrapped in."""
    for words in _simple_commands(line, MAX_NESTING):
        for _ in range(MAX_WRAPPERS):
            start = next((at for at, word in enumerate(words) if not _only_leads_in(word)), None)
            if start is None:
                break
            path, *arguments = words[start:]
            program = path.rpartition("/")[2]
            yield from {" ".join([name, *arguments]) for name in (path, program)}
            words = _wrapped(program, arguments)


def _only_leads_in(word: str) -> bool:
    return word in _KEYWORDS or bool(_ASSIGNMENT.match(word))


def _wrapped(program: str, arguments: list[str]) -> list[str]:
    if program not in _WRAPPERS or (program == "command" and arguments[:1] in (["-v"], ["-V"])):
        return []
    at = 0
    while at < len(arguments) and arguments[at].startswith("-"):
        at += 2 if arguments[at] in _WRAPPERS[program] else 1
    return arguments[at + (program == "timeout") :]


def _simple_commands(line: str, depth: int) -> Iterator[list[str]]:
    words: list[str] = []
    at, redirect, document_ends = 0, "", ""
    while token := _TOKEN.search(line, at):
        at, text = token.end(), token[0]
        if token["redirect"]:
            redirect = text
        elif token["end"]:
            yield words
            words = []
            if text == "\n" and document_ends:
                at, document_ends = _after_document(line, at, document_ends), ""
        elif token["word"]:
            for inner in _substitutions(text) if depth else ():
                yield from _simple_commands(inner, depth - 1)
            word = _QUOTING.sub(lambda quoted: "".join(filter(None, quoted.groups())), text)
            if redirect in ("<<", "<<-"):
                document_ends = word
            elif not redirect:
                words.append(word)
            redirect = ""
    yield words


def _substitutions(word: str) -> Iterator[str]:
    """Yields the commands that run inside a word's double quotes."""
    for quoted in _QUOTING.finditer(word):
        yield from filter(None, (found[1] or found[2] for found in _SUBSTITUTION.finditer(quoted[2] or "")))


def _after_document(line: str, at: int, marker: str) -> int:
    """Returns where the line goes on after a here-document, which is text and no command."""
    while at < len(line):
        end = line.find("\n", at) + 1 or len(line)
        if line[at:end].strip() == marker:
            return end
        at = end
    return at
