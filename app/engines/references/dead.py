"""Finds what a document names that its repository does not have."""

import re
from collections.abc import Iterator, Sequence, Set
from dataclasses import replace

from app.domain.generated import without_generated
from app.domain.instructions import DeadReference, Document
from app.engines.references import loading, managers, mentions, paths, shell, tree_paths
from app.engines.references.claims import Claim, claims_of
from app.engines.references.fates import DeadPath, explained
from app.engines.references.layout import Block, Kind, Line, blocks_of
from app.engines.references.locating import State
from app.engines.references.lookup import Lookup
from app.engines.references.mentions import Form, Named
from app.engines.references.names import is_for_others
from app.engines.references.scope import Scope
from app.engines.references.shell import Command
from app.engines.references.tasks import dead_tasks
from app.engines.references.trees import entries_of
from app.engines.references.wording import Tone, gives_example, is_meant_to_be_run, tone_of_remark, tone_under

# A file that names less of what is there, or was, is about some other project or one that is still to be made.
TRUSTED_SHARE = 0.3
TRUSTED_FROM = 5

_UNQUOTED_RUN = re.compile(r"\b(?:npm|pnpm|yarn|bun) run [a-z][\w:-]{0,80}\w(?![\w:/*<-]|\.\w)")
_PLAIN_WORD = re.compile(r"[a-z]++[,.:]?")

Found = DeadPath | DeadReference


def dead_references(
    document: Document, lookup: Lookup, *, is_note: bool = False, refilled: Set[str] = frozenset()
) -> list[DeadReference]:
    """Returns a document's dead references, in the order in which they are written.

    A note often tells history, and may be about any folder, so it takes more evidence.
    `refilled` are folders whose files come and go. Git has no such folder while it is empty.
    """
    if not lookup.repository.files:
        return []
    scope = Scope(replace(document, text=without_generated(document.text)), lookup, is_note)
    found = [*loading.dead_imports(scope), *loading.dead_patterns(scope), *_Reading(scope, refilled).dead()]
    references = explained([one for one in found if isinstance(one, DeadPath)], lookup)
    references += [label for one in references for label in mentions.label_of(one, scope.lines[one.line - 1])]
    references += [one for one in found if isinstance(one, DeadReference)]
    first = {(one.line, one.column): one for one in reversed(references)}
    return [first[place] for place in sorted(first)]


class _Reading:
    """One pass over a document. What it names rightly, and what its commands make, bear on all the rest."""

    def __init__(self, scope: Scope, refilled: Set[str]) -> None:
        self._scope = scope
        self._made = set(refilled)
        self._states: list[State] = []
        self._found: list[Found] = []
        self._tasks: list[DeadReference] = []

    def dead(self) -> list[Found]:
        scope = self._scope
        groups = [self._claims(block) for block in blocks_of(scope.document.text)]
        is_trusted = scope.is_note or self._is_about_this_repository()
        made = self._made.union(*map(paths.said_to_be_made, groups)) - {""}
        for claims in groups:
            self._found += paths.dead_among(claims, made, scope, is_trusted=is_trusted)
        return [*self._found, *(self._tasks if is_trusted or not is_for_others(scope.beside) else ())]

    def _is_about_this_repository(self) -> bool:
        known = len(self._states) - self._states.count(State.ABSENT)
        if is_for_others(self._scope.beside):
            return known >= max(TRUSTED_FROM, len(self._states) / 2)
        return len(self._states) < TRUSTED_FROM or known >= TRUSTED_SHARE * len(self._states)

    def _claims(self, block: Block) -> list[Claim]:
        if block.kind is Kind.PROSE:
            names = (name for line in self._outside_tree(block) for name in self._in_prose(line))
        else:
            names = (name for name in self._in_fence(block))
        claims = [claim for named, limit in names for claim in claims_of(named, limit, self._scope)]
        self._states += [claim.place.state for claim in claims if claim.is_telling]
        return claims

    def _outside_tree(self, block: Block) -> list[Line]:
        """Checks the tree that a block may hold, and returns its other lines."""
        entries = [] if self._scope.is_note else entries_of(block)
        places = tree_paths.placed(entries, self._scope) if entries else []
        self._states += [place.state for _, place in places]
        self._found += tree_paths.dead_entries(places, self._scope)
        # A plain list of paths that fits no one folder is read line by line.
        drawn = {entry.line.number for entry in entries if entry.parent or entry.has_children}
        drawn.update(entry.line.number for entry, _ in places)
        return [line for line in block.lines if line.number not in drawn]

    def _in_prose(self, line: Line) -> Iterator[tuple[Named, Tone]]:
        yield from ((named, Tone.EXISTS) for named in mentions.in_prose(line))
        self._tasks += managers.wrong_in_prose(line, self._scope)
        spans = [span.span(span.lastindex or 0) for span in mentions.SPAN.finditer(line.text) if " " in span[0]]
        spans += [found.span() for found in _UNQUOTED_RUN.finditer(mentions.outside_code(line.text))]
        for start, end in spans:
            for command in shell.commands_in([(line, start, end)]):
                yield from self._in_command(command, Tone.EXISTS, (start, end))

    def _in_fence(self, block: Block) -> Iterator[tuple[Named, Tone]]:
        lines = self._outside_tree(block)
        for command in shell.commands_in((line, 0, len(line.text)) for line in lines if block.kind is not Kind.SOURCE):
            if block.kind is Kind.SHELL or not _is_sentence(command.texts):
                limit = min(tone_of_remark(command.remark), tone_of_remark(command.preamble), tone_under(command.line))
                yield from self._in_command(command, limit, (0, 0) if self._scope.is_note else None)
        # Source code and comments may still name a path that git once had.
        unread = set() if block.kind is Kind.SHELL else {line.number for line in lines}
        for line in block.lines:
            comment = re.search(r"#|//", line.text)
            start = 0 if line.number in unread else comment.start() if comment else len(line.text)
            for named in mentions.words_of(line, " " * start + line.text[start:], Form.SAMPLE):
                if "/" in named.written.strip("./"):
                    yield named, Tone.LITTLE

    def _in_command(self, command: Command, limit: Tone, span: tuple[int, int] | None) -> Iterator[tuple[Named, Tone]]:
        """Checks what a command runs and yields its paths. `span` is where it stands in a sentence, if it does."""
        scope = self._scope
        self._made.update(shell.made_by(command))
        dead = [*dead_tasks(command, scope), *managers.wrong_in_command(command, scope)] if limit else []
        if dead and (not span or is_meant_to_be_run(command.line, *span, is_note=scope.is_note)):
            self._tasks += dead
        for named in shell.paths_in(command):
            remarks = (command.preamble, command.remark, *command.line.lead_ins[-1:])
            is_example = named.form is Form.ARGUMENT and any(map(gives_example, remarks))
            yield named, min(limit, Tone.LITTLE) if is_example else limit


def _is_sentence(words: Sequence[str]) -> bool:
    """Says whether a line of a block with no language is words, as in "make sure that it builds"."""
    return len(words) > 3 and all(_PLAIN_WORD.fullmatch(word) for word in words[:4])
