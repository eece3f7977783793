"""Gives the Markdown of a memory folder, without what is off the record or cannot be read."""

from dataclasses import dataclass
from pathlib import Path

from app.agents.markdown_notes import parse_notes
from app.agents.memory import folder as memory_folder
from app.domain.errors import BadInput
from app.domain.memory import INDEX_FILE, Contents, Texts
from app.services.base.context import Context
from app.services.privacy.held_notes import storable_path
from app.services.privacy.memory_folders import screened


@dataclass(frozen=True, slots=True)
class Reading:
    """A memory folder, as far as it can be used."""

    contents: Contents
    # A note that is left out is here as an empty one, so that links to it still hold.
    texts: Texts
    # What is off the record, and what cannot be read, in words.
    withheld: str
    unreadable: str

    @property
    def warning(self) -> str:
        return f"{self.withheld} {self.unreadable}".strip()


def read_folder(context: Context, folder: Path, *, parse: bool = True) -> Reading:
    """Reads a folder. With `parse`, a file that does not parse as notes counts as unreadable."""
    found, texts = screened(context, folder), dict[str, str]()
    skipped = {name: why for name, why in found.skipped.items() if name.endswith(".md")}
    for name, content in {**found.whole, **found.held}.items() if not found.closed else ():
        try:
            texts |= _decoded(name, content, parse=parse)
        except BadInput as error:
            skipped[name] = error.title
    unreadable = " ".join(f"{storable_path(str(folder / name))} cannot be read. {why}" for name, why in skipped.items())
    texts |= {name: "" for name in skipped if name == storable_path(name)}
    return Reading(found.whole, texts, found.warning, unreadable)


def _decoded(name: str, content: bytes, *, parse: bool) -> Texts:
    if name.endswith(".md") and name != storable_path(name):
        raise BadInput("Its name is not UTF-8.")
    texts = memory_folder.as_texts({name: content})
    if parse and texts:
        parse_notes(texts[name], topic_file=name != INDEX_FILE)
    return texts
