"""Weighs the evidence on the paths that a document names outside its trees."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from app.engines.references import names
from app.engines.references.claims import Claim
from app.engines.references.fates import DeadPath, Style
from app.engines.references.locating import State
from app.engines.references.mentions import Form
from app.engines.references.names import SOURCE_EXTENSIONS, extension_of, join, name_of, parent_of
from app.engines.references.scope import Scope
from app.engines.references.wording import Tone, around, tone_at

MAX_NAMESAKES = 200
MAX_BASES = 4

_POINTS_AT_CODE = re.compile(r"(?i)(?:\b(?:see|read|in|from|at|by|via|edit|update|check) (?:the )?|\()$")
_POINTS_AT_TEXT = re.compile(r"(?i)\b(?:see|read|consult|follow|refer to|(?:documented|described) in):? (?:the )?$")


class _Company:
    """What the other paths of a list, a table or a paragraph say of one."""

    def __init__(self, claims: Sequence[Claim]) -> None:
        # A name that many files have shows a convention, and not what is in some folder.
        leads = [claim for claim in claims if claim.named.is_lead and (claim.place.is_sole or "/" in claim.path)]
        self._leads = Counter(claim.is_known for claim in leads)
        self._lines = Counter((claim.named.line.number, claim.is_known) for claim in claims if claim.is_telling)
        bases = Counter(claim.place.base for claim in claims if claim.place.state is State.PRESENT)
        # The folders that the others are written from.
        self.bases = [base for base, _ in bases.most_common(MAX_BASES)]

    def vouches_for(self, claim: Claim) -> bool:
        """Says whether most of those that are named in the same way are real."""
        number = claim.named.line.number
        if claim.named.is_lead and self._leads[True] >= max(2, self._leads[False]):
            return True
        return claim.named.form is Form.CODE and self._lines[number, True] >= max(2, 2 * self._lines[number, False])


def dead_among(claims: Sequence[Claim], made: set[str], scope: Scope, *, is_trusted: bool) -> Iterator[DeadPath]:
    """Yields the dead ones among the claims of one block, leaving out what the document's commands have `made`."""
    company = _Company(claims)
    for claim in claims:
        named, place = claim.named, claim.place
        if place.state is State.REMOVED:
            needed = _tone_for_removed(claim, company, scope)
        elif place.state is State.OTHER_CASE:
            needed = Tone.EXISTS if _is_miswritten(claim, company, scope) else None
        elif place.state is State.ABSENT and (is_trusted or named.form is Form.LINK):
            is_local_link = named.form is Form.LINK and place.depth > 0
            needed = (Tone.LITTLE if is_local_link else Tone.EXISTS) if _is_expected(claim, company, scope) else None
        else:
            continue
        if not needed or min(claim.limit, tone_at(named.line, named.column, named.end, is_note=scope.is_note)) < needed:
            continue
        if place.state is State.OTHER_CASE or not _may_be_made(claim, made, company, scope):
            style = Style.RELATIVE if named.form is Form.LINK else Style.BELOW
            style = style if claim.path == named.written else Style.NEVER
            yield DeadPath(named.line.number, named.column, named.written, place, style, claim.path.removeprefix("./"))


def said_to_be_made(claims: Sequence[Claim]) -> Iterator[str]:
    """Yields the absent paths that a sentence calls an output, an option or the like. That holds for the whole text."""
    for claim in claims:
        named = claim.named
        if claim.is_telling and not claim.is_known and named.form in (Form.WORD, Form.CODE):
            yield from [claim.name] if tone_at(named.line, named.column, named.end) < Tone.EXISTS else []


def _tone_for_removed(claim: Claim, company: _Company, scope: Scope) -> Tone | None:
    """Returns how much a name must claim to mean the removed path that it fits, or None if it is only spelt so."""
    named, path, place = claim.named, claim.path, claim.place
    parts = claim.name.count("/") + 1
    if named.form is Form.LINK or (named.form in (Form.NEEDED, Form.MODULE) and not path.startswith("/")):
        return Tone.LITTLE
    if path.startswith("/"):
        # It may be a route.
        is_rooted = place.base in scope.homes and (claim.is_file or path.endswith("/") or parts > 1)
        if not is_rooted and not (named.is_lead and place.base in company.bases):
            return None
    is_words = not claim.is_file and not path.endswith("/") and not path.startswith((".", "@"))
    if is_words and named.form in (Form.WORD, Form.SAMPLE) and parts < 3 and not named.is_lead:
        return None
    if named.form is Form.SAMPLE and path.endswith(".js") and scope.lookup.present.named(f"{claim.name[:-3]}.ts"):
        return None
    if parts > 1:
        return Tone.LITTLE
    # A common name, such as utils/ or data.json, has usually been somewhere at some time.
    is_particular = claim.is_file and (_is_written_by_hand(path) or re.search(r"[_-]", path))
    is_near = place.base in (*scope.homes, *company.bases, *scope.introduced(named.line))
    return Tone.EXISTS if is_particular or is_near or company.vouches_for(claim) else None


def _is_miswritten(claim: Claim, company: _Company, scope: Scope) -> bool:
    named = claim.named
    if scope.is_note or named.form is Form.SAMPLE or names.looks_invented(claim.name):
        return False
    if named.form in (Form.LINK, Form.NEEDED):
        return True
    if "/" in claim.name:
        return claim.is_file or (named.form is not Form.WORD and not claim.path.startswith("/"))
    is_near = claim.place.base in (*scope.homes, *company.bases, *scope.introduced(named.line))
    return named.form is Form.CODE and not claim.path.startswith("/") and (is_near or _is_written_by_hand(claim.path))


def _is_expected(claim: Claim, company: _Company, scope: Scope) -> bool:
    """Says whether a path that git never had is yet so much at home here that it ought to be there."""
    named, path, place = claim.named, claim.path, claim.place
    if names.looks_invented(claim.name) or names.looks_made(claim.name) or names.fixed_folder(path) is not None:
        return False
    if scope.is_note:
        return claim.is_file and place.depth > 0 and not path.startswith(("/", "@", "../"))
    if named.form is Form.LINK:
        # From the root, it may be a page of the project's site.
        if path.startswith("/"):
            return claim.is_file and place.depth > 0
        return claim.is_file or place.depth > 0 or path.endswith("/") or path.startswith("./")
    if path.startswith("/"):
        is_in_list = named.is_lead and company.vouches_for(claim)
        if not (place.depth and place.is_sole and (is_in_list or _is_written_by_hand(path))):
            return False
    if named.form is Form.SAMPLE or path.startswith(("../", "@")) or _is_short_for_another(claim, scope):
        return False
    in_company = company.vouches_for(claim)
    # Tools have a hidden folder in every project and home, so the name need not mean the one here.
    if claim.name.startswith(".") and place.depth == 1 and not in_company and named.form is not Form.NEEDED:
        return False
    # Some folder somewhere has nearly any name, so it must hold code of that kind.
    if place.depth == 1 and not place.is_sole and not in_company:
        return extension_of(path) in SOURCE_EXTENSIONS and _has_fellows(place.path, scope)
    return _is_expected_file(claim, in_company, scope) if claim.is_file else _is_expected_folder(claim, in_company)


def _is_expected_file(claim: Claim, in_company: bool, scope: Scope) -> bool:
    named, place, extension = claim.named, claim.place, extension_of(claim.path)
    has_folder = place.depth == claim.name.count("/")
    is_usual = _is_written_by_hand(claim.path) and (scope.lookup.has_kind(extension) or extension == "sh")
    if named.form is Form.NEEDED:
        return is_usual or (has_folder and not _is_written_by_hand(claim.path))
    if place.depth and (place.is_sole or has_folder):
        return is_usual or in_company or _has_fellows(place.path, scope)
    if "/" in claim.name:
        return in_company and is_usual
    if claim.name.startswith((".", "_")) or not scope.lookup.has_kind(extension):
        return False
    if in_company and (is_usual or named.is_lead):
        return True
    pointer = _POINTS_AT_TEXT if extension == "md" else _POINTS_AT_CODE
    is_set_apart = named.form is Form.CODE or extension == "md"
    return is_usual and is_set_apart and bool(pointer.search(around(named.line, named.column, named.end)[0]))


def _is_expected_folder(claim: Claim, in_company: bool) -> bool:
    named, place = claim.named, claim.place
    has_parent = place.depth > 0 and place.depth == claim.name.count("/")
    if claim.path.endswith("/"):
        is_deep = place.is_sole and (place.depth > 1 or (place.depth > 0 and in_company))
        return has_parent or is_deep or (in_company and named.is_lead)
    # With no slash or extension to end it, it may be a branch, a route or a package.
    if named.form is Form.CODE:
        return has_parent and place.is_sole and (in_company or place.depth > 1)
    return has_parent and (named.form is Form.MODULE or (place.is_sole and named.form is Form.NEEDED))


def _has_fellows(path: str, scope: Scope) -> bool:
    beside = scope.lookup.present.starting(f"{parent_of(path)}/")
    return any(extension_of(other) == extension_of(path) for other in beside)


def _is_written_by_hand(path: str) -> bool:
    return extension_of(path) in SOURCE_EXTENSIONS or extension_of(path) == "md"


def _is_short_for_another(claim: Claim, scope: Scope) -> bool:
    """Says whether a name is a real path with some folders left out, or the way that TypeScript imports one."""
    present, (*wanted, last) = scope.lookup.present, claim.name.split("/")
    if last.endswith(".js") and present.spelt(f"{claim.name[:-3]}.ts"):
        return True
    if len(wanted) > 1 and claim.place.is_sole and claim.place.depth == len(wanted):
        return False
    for hit in present.named(last)[:MAX_NAMESAKES]:
        folders = iter(hit.base.split("/"))
        if all(part in folders for part in wanted):
            return True
    return False


def _may_be_made(claim: Claim, made: set[str], company: _Company, scope: Scope) -> bool:
    name, places = claim.name, {claim.place.path}
    if claim.is_known:
        is_made = name in made or (name == name_of(name) and names.looks_made(name))
    else:
        is_made = not made.isdisjoint((name, *names.folders_above(name)))
        places.update(join(base, name) for base in (scope.subject, *company.bases, *scope.introduced(claim.named.line)))
    return is_made or any(scope.lookup.is_unknown(path) for path in places if not names.is_outside(path))
