"""Says what a path is by its spelling alone."""

import posixpath
import re
from collections.abc import Iterator
from functools import lru_cache

MAX_PATH_CHARACTERS = 240

SOURCE_EXTENSIONS = frozenset(
    """astro bash c cc cjs clj cpp cs css cts dart erl ex exs go gd h hpp hs java js jsx kt lua mjs mts php ps1 py
    rb rs scala scss sh svelte swift tf ts tsx vue zig""".split()  # noqa: SIM905
)
EXTENSIONS = SOURCE_EXTENSIONS | frozenset(
    """adoc bat cfg conf csproj example gradle graphql html ini ipynb json json5 jsonc kts md mdc mdx mk nix png
    prisma properties proto rst sample sln sql svg template toml txt xml yaml yml""".split()  # noqa: SIM905
)

_VARIABLE = re.compile(r"[*?<>{}$\[\]…%]|\.\.\.")
_INVENTED = re.compile(
    r"(?<![a-z\d])(?:foo|baz|qux|my|your|some|xyz|abc|x{2,9}|n{2,9}|y{4}[a-z]{0,12}|specific|placeholder|whatever"
    r"|path to|file ?name|(?<=[a-z] )name|new(?= [a-z])|[xyn](?! ?\d))(?![a-z\d])"
    r"|(?:^|/)(?:test )?(?:bar|file|name|example|module|feature|component|something|thing|script|[a-z])"
    r"(?: test| spec)?\d?$"
)
_MADE = re.compile(
    r"(?:^|/)(?:node_modules|dist|build|out|output|outputs|target|obj|vendor|coverage|htmlcov|te?mp|logs?|cache|venv"
    r"|generated|__(?:pycache|generated|snapshots)__|site-packages|worktrees"
    r"|\.(?:git|venv|next|nuxt|cache|build|te?mp|worktrees|output))(?:/|$)"
    r"|(?:^|/)\.env(?!\.(?:example|sample|template)$)(?:\.|$)|[./]local(?:\.|$)|[._](?:gen|generated|pb|pb2|g|min)\."
    r"|\.(?:log|db|sqlite3?|pid|sock|pem|key|crt|exe|dll|so|dylib|jar|wasm|zip|gz|bak|te?mp|out)$|^MEMORY\.md$"
)

_FOLDER_OF_NEW_FILES = re.compile(r"(?<![\w./-])((?:[\w.-]++/)++)(?:<[\w -]++>|\{[\w-]++\})[\w-]*+\.\w")

_FOR_OTHERS = re.compile(
    r"(?i)(?:^|/)[_.]{0,2}(?:templates?|fixtures?|testdata|scaffolds?|stubs?|presets?)_{0,2}(?:/|$)"
)


@lru_cache(maxsize=4096)
def join(folder: str, path: str) -> str:
    """Returns a path from the root, which is itself "". One that leads out of the root starts with two dots."""
    joined = posixpath.normpath(f"{folder}/{path}".lstrip("/"))
    return "" if joined == "." else joined


def is_outside(path: str) -> bool:
    return path == ".." or path.startswith("../")


def parent_of(path: str) -> str:
    return path.rpartition("/")[0]


def name_of(path: str) -> str:
    return path.rpartition("/")[2]


def extension_of(path: str) -> str:
    stem, _, extension = name_of(path).rpartition(".")
    return extension if stem else ""


def folders_above(path: str) -> Iterator[str]:
    """Yields the folders that a path is in, from the nearest to the root."""
    while path:
        path = parent_of(path)
        yield path


def is_within(path: str, folder: str) -> bool:
    return not folder or f"{path}/".startswith(f"{folder}/")


def fixed_folder(path: str) -> str | None:
    """Returns the folder before a path's first wildcard or placeholder, or None if it has none."""
    found = _VARIABLE.search(path)
    return parent_of(path[: found.start()]) if found else None


def looks_invented(path: str) -> bool:
    """Says whether a name is of the sort that is made up for an example, such as MyWidget.tsx or test_foo.py."""
    stem = path.removesuffix(f".{extension_of(path)}")
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[_.-]", " ", stem)
    return bool(_INVENTED.search(spaced.lower()))


def looks_made(path: str) -> bool:
    """Says whether a path is of the sort that a build, a run or each person makes, and so is seldom committed."""
    return bool(_MADE.search(path))


def folders_for_new_files(text: str) -> set[str]:
    """Returns the folders in which a text puts a file with a placeholder for its name, as in specs/<topic>.md."""
    return {join("", folder) for folder in _FOLDER_OF_NEW_FILES.findall(text)}


def is_for_others(folder: str) -> bool:
    """Says whether a folder holds the makings of other projects, real or pretended."""
    return bool(_FOR_OTHERS.search(folder))
