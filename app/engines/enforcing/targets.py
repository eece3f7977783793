"""Tells a command or a path from other things that a rule may name, and gives the patterns for it."""

import re

from app.engines.enforcing.patterns import Pattern, Tool

MAX_COMMAND_WORDS = 6

# These mean a program wherever they stand.
PROGRAMS = frozenset(
    """npm npx pnpm pnpx yarn bun bunx deno ts-node tsx tsc eslint prettier biome jest vitest mocha nvm corepack
    pip pip3 pipx pipenv poetry conda mamba uv uvx pdm virtualenv pytest tox nox mypy pyright flake8 pylint isort ruff
    yapf autopep8 cargo rustc rustup rustfmt gofmt golangci-lint mvn gradle sbt dotnet msbuild xcodebuild cmake bazel
    git gh glab jj hg svn docker docker-compose podman kubectl helm terraform tofu pulumi gcloud az wrangler
    flyctl drizzle-kit alembic psql redis-cli composer rspec rubocop sudo rm rmdir
    mv cp chmod chown pkill killall curl wget ssh scp rsync grep egrep rg fd sed awk apt apt-get yum dnf pacman brew
    systemctl python3 nix-env""".split()  # noqa: SIM905
)
# These are also words, functions, languages or whole technologies.
DOUBTFUL = frozenset(
    """make go node python black find cat ls cd head tail echo kill sleep bundle gem rake rails mix swift next vite
    turbo just aws supabase firebase php ruby java dart dd ag nx pod ng expo playwright mysql sqlite3 prisma vercel
    heroku flutter""".split()  # noqa: SIM905
)
# Those that are a program's when they follow it in plain words, as in "never git push".
SUBCOMMANDS = frozenset(
    """install uninstall add remove update upgrade publish ci link audit run test build dev start deploy push pull
    commit rebase reset stash merge checkout restore clean tag apply destroy delete prune compose down up system
    migrate db fmt pr""".split()  # noqa: SIM905
)
_EXTENSIONS = frozenset(
    """json jsonc yaml yml toml lock lockb md mdx txt xml ini cfg conf csv sql prisma proto graphql html css scss js
    mjs cjs jsx ts tsx vue py pyi go mod sum rs rb java kt swift dart cs csproj php c h cpp sh tf tfstate snap pem po
    pbxproj xcodeproj plist gradle properties ipynb nix""".split()  # noqa: SIM905
)
_PLAIN_WORD = re.compile(r"[\w.@:=+/~-]++")
_PLACEHOLDER = re.compile(r"<[^<>]++>|\.\.\.|…|\*")
_SCRIPT = re.compile(r"\./[\w./-]++|[\w.-]++/[\w./-]{1,80}\.sh")
_PATH = re.compile(r"(?:~/)?[\w.*-][\w.*/-]*+")
_NO_PATH = re.compile(r"(?:origin|upstream|refs|feature|release)/|www\.|[\w-]++\.(?:com|org|io|dev)/|(?:\./)?[.*/]*+$")
_SYNONYMS = {
    "git push": ("--force", "-f"),
    "git add": ("-A", "--all"),
    "git commit": ("-a", "--all"),
    "rm": ("-rf", "-fr"),
    "npm install": ("-g", "--global"),
}
_SQL = ("select", "insert", "update", "delete", "drop", "truncate", "alter", "create", "grant", "vacuum")
_GIT_FLAGS = ("--no-verify", "--no-gpg-sign", "--amend", "--force-with-lease")


def command_patterns(written: str, *, is_run: bool, beside_program: bool) -> list[Pattern]:
    """Returns the patterns for a command, or none if it may be something else or no pattern is true to it.

    `is_run` says that the rule speaks of running it, and `beside_program` that it offers a program in its place.
    """
    words = written.removeprefix("$ ").split()
    while words and _PLACEHOLDER.fullmatch(words[-1]):
        words.pop()
    if not 0 < len(words) <= MAX_COMMAND_WORDS or not all(map(_PLAIN_WORD.fullmatch, words)):
        return []
    if len(words) == 1 and words[0] in _GIT_FLAGS:
        words = ["git", *words]
    if not _is_command(words, is_run=is_run, beside_program=beside_program):
        return []
    return [Pattern(Tool.BASH, form) for form in _forms(words)]


def _is_command(words: list[str], *, is_run: bool, beside_program: bool) -> bool:
    program, *arguments = words
    if program in PROGRAMS:
        return True
    if program in DOUBTFUL:
        return is_run or beside_program or (bool(arguments) and arguments[0] not in ("func", "=", ":="))
    if _SCRIPT.fullmatch(program):
        return is_run or bool(arguments)
    is_name = program.replace("-", "").isalnum() and program.islower() and program[0].isalpha()
    has_option = any(word.startswith("--") for word in arguments)
    return is_name and (has_option or (is_run and bool(arguments) and program not in _SQL))


def _forms(words: list[str]) -> list[str]:
    """Returns a command's patterns. A closing flag is also looked for further along the line."""
    *leading, last = words
    head = " ".join(leading)
    if not (leading and last.startswith("-") and last.strip("-")) or any(word.startswith("-") for word in leading):
        return [f"{' '.join(words)} *"]
    flags = _SYNONYMS[head] if last in _SYNONYMS.get(head, ()) else (last,)
    if len(leading) == 1 and not last.startswith("--"):
        return [f"{head} {flag} *" for flag in flags]
    # `git push *--force*` would be shorter, but would stop --force-with-lease too.
    forms = ["{} * {}", "{} * {} *"] if head == "git" and last in _GIT_FLAGS else ["{} {} *", "{} * {}", "{} * {} *"]
    return [form.format(head, flag) for flag in flags for form in forms]


def path_glob(written: str, *, is_folder: bool) -> str:
    """Returns the glob for a path, or an empty string if it may be something else.

    It has no leading slash, so that it means the same in every settings file.
    """
    if not _PATH.fullmatch(written) or _NO_PATH.match(written) or ".." in written or "//" in written:
        return ""
    if written.endswith("/") or (is_folder and "*" not in written):
        return f"{written.rstrip('/')}/**"
    is_file = written.rpartition(".")[2] in _EXTENSIONS and "." in written
    is_hidden = written.startswith(".") and written.islower()
    return written if "/" in written or is_file or is_hidden or written.startswith("*.") else ""
