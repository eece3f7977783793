"""Paths in prose, lists, tables, links, imports, patterns and commands."""

import pytest

from tests.support.checkouts import checkout, dead, written

PRESENT = """README.md Dockerfile docs/setup.md docs/Ledger.md config/app.json config/keys.example.json scripts/seed.sh
    src/main.ts src/lib/money.ts src/lib/dates.ts src/hooks/registry.ts src/tools/runner.ts src/tools/limits.ts
    src/pages/[id]/view.tsx src/pages/(shop)/cart.tsx src/widgets/Badge.tsx packages/ui/src/index.ts
    packages/api/src/server.ts packages/api/src/queue.ts till/__init__.py till/jobs/nightly.py tests/unit/test_till.py
    tools/lint.py .claude/notes.md"""
REMOVED = """docs/deploy.md src/lib/tax.ts src/billing/invoice.ts src/tools/registry.ts scripts/release.sh .eslintrc
    src/pages/[id]/edit.tsx src/pages/(shop)/wishes.tsx packages/ui/src/queue.ts till/jobs/weekly.py client/server/x.c
    config/local.json fixtures/data.json docs/flow.svg src/widgets/Badge.css node_modules/pad/leftpad.js"""


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    root = tmp_path_factory.mktemp("shop")
    checkout(root, PRESENT, REMOVED)
    return checkout(root, "", texts={".gitignore": "config/local.json\nreports/\nsrc/schema.ts\n"})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Tax is worked out in src/lib/tax.ts.", "src/lib/tax.ts"),
        ("Tax is in **src/lib/tax.ts**, as ever.", "src/lib/tax.ts"),
        ("See `src/lib/tax.ts:42` and `src/lib/money.ts#L3`.", "src/lib/tax.ts"),
        ("Call `src/lib/tax.ts:rateFor()`.", "src/lib/tax.ts"),
        ("Rates come from `lib/tax.ts`.", "lib/tax.ts"),
        ("Rates come from `tax.ts`.", "tax.ts"),
        ("Import rates from `@/lib/tax`.", "@/lib/tax"),
        ("On Windows it is `src\\lib\\tax.ts`.", "src\\lib\\tax.ts"),
        ("税率在src/lib/tax.ts中定义。", "src/lib/tax.ts"),
        ("Never edit `src/lib/tax.ts` by hand.", "src/lib/tax.ts"),
        ("Keep modules small, e.g. `src/lib/tax.ts`.", "src/lib/tax.ts"),
        ("- `src/lib/tax.ts` - Rounds what is removed from a basket", "src/lib/tax.ts"),
        ("Invoices live under `src/billing/`.", "src/billing/"),
        ("Lint rules are in `.eslintrc`.", ".eslintrc"),
        ("The editor is `src/pages/[id]/edit.tsx`.", "src/pages/[id]/edit.tsx"),
        ("The list is `src/pages/(shop)/wishes.tsx`.", "src/pages/(shop)/wishes.tsx"),
        ("Helpers: `src/lib/{money,tax}.ts`", "src/lib/{money,tax}.ts"),
        ("Review all of `src/billing/**/*.ts`.", "src/billing/**/*.ts"),
        ("Styles are in `src/widgets/*.css`.", "src/widgets/*.css"),
        ("Sorting is in `src/lib/sorting.ts`.", "src/lib/sorting.ts"),
        ("Adapters are in `src/adapters/`.", "src/adapters/"),
        ("Sorting is done in `sorting.ts`.", "sorting.ts"),
        ("See `docs/ledger.md`.", "docs/ledger.md"),
        ("- `src/` code\n- `docs/` manual\n- `infra/` servers", "infra/"),
        ("- `/lib` sums\n- `/hooks` events\n- `/billing` invoices", "/billing"),
        ("| File | Job |\n|---|---|\n| `money.ts` | Sums |\n| `dates.ts` | Days |\n| `units.ts` | Kilos |", "units.ts"),
        ("**Tools (`src/tools/`)**\n- `runner.ts` runs\n- `registry.ts` lists", "registry.ts"),
        ("Read [the guide](docs/deploy.md#steps).", "docs/deploy.md"),
        ("Read [the guide](./notes/intro.md).", "./notes/intro.md"),
        ("Read [`docs/deploy.md`](docs/deploy.md).", "docs/deploy.md"),
        ("[guide]: docs/deploy.md", "docs/deploy.md"),
        ('<img src="docs/flow.svg">', "docs/flow.svg"),
        ("@docs/deploy.md", "docs/deploy.md"),
        ("@STYLE.md", "STYLE.md"),
        ("```bash\n./scripts/release.sh --dry-run\n```", "./scripts/release.sh"),
        ("```bash\n$ FAST=1 python tools/format.py\n```", "tools/format.py"),
        ("```sh\ncd src/billing && ls\n```", "src/billing"),
        ("Run `python -m till.jobs.weekly`.", "till.jobs.weekly"),
        ("Run `docker compose -f compose.dev.yml up`.", "compose.dev.yml"),
        ("Release it:\n\n    bash scripts/release.sh", "scripts/release.sh"),
        ("```ts\nimport { rate } from '@/lib/tax'\n```", "@/lib/tax"),
        ("```\nsrc/lib/tax.ts    # rates\nsrc/main.ts       # start\n```", "src/lib/tax.ts"),
        ('---\npaths:\n  - "src/billing/**"\n  - "src/lib/*.ts"\n---\n', "src/billing"),
        ('---\npaths: "**/*.css"\n---\n', "**/*.css"),
        ("---\npaths: src/lib/*.ts, src/adapters/**\n---\n", "src/adapters/**"),
    ],
)
def test_a_dead_path_is_found(shop, text, expected):
    assert written(shop, text) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "See `src/lib/money.ts`, lib/dates.ts, `Badge.tsx`, `@/lib/money` and `src/pages/[id]/view.tsx`.",
        "It is in `api/queue.ts`; import it as `src/lib/money.js`; call `till/jobs/nightly.run`.",
        "We removed `src/lib/tax.ts` in May.",
        "`src/billing/` is gone.",
        "- `src/lib/tax.ts` (deleted)",
        "Use `src/lib/money.ts` instead of `src/lib/tax.ts`.",
        "There is no `.eslintrc`.",
        "Do not bring back\n`src/lib/tax.ts`.",
        "~~Rates are in src/lib/tax.ts~~",
        "<!--\nRates are in src/lib/tax.ts\n-->",
        "## Removed\n\n- `src/lib/tax.ts`",
        "| Old | New |\n|---|---|\n| `src/lib/tax.ts` | `src/lib/money.ts` |",
        "<claude-mem-context>\nEdited src/lib/tax.ts\n</claude-mem-context>",
        "Read `docs/deploy.md` if it exists.",
        "Create `src/lib/sorting.ts` for that.",
        "The build writes `docs/api.md`.",
        "Name a widget after its job, such as `src/widgets/PriceTag.tsx`.",
        "Put it in `src/widgets/MyWidget.tsx`, `src/lib/<topic>.ts` or `src/path/to/file.ts`.",
        "The build writes `docs/api.md`.\n\nRead `docs/api.md` first.",
        "In the billing repo, see `src/billing/invoice.ts`.",
        "Hooks go in `.claude/hooks.md`. Open `leftpad.js`.",
        "- `src/` code\n- `docs/` manual\n- **Stack**: React/Next.js",
        "## Planned\n\n- `src/lib/sorting.ts`",
        "In the website repo, the page is `src/pages/prices.tsx`.",
        "Settings are in `config/local.json`, keys in `config/keys.json`, and types in `src/schema.ts`.",
        "Look in `reports/daily.md`, `dist/main.js`, `.env.local` and `node_modules/pkg/index.js`.",
        "See ~/docs/deploy.md, /etc/config/till.json, $HOME/src/lib/tax.ts and `../other/src/lib/tax.ts`.",
        "See https://example.com/docs/deploy.md and [`docs/deploy.md`](https://example.com/x).",
        "It is client/server and/or Node.js, on the branch `docs/fix-typos`, answering `tools/call` at `/api/users`.",
        "Parse `response.json` and fetch `data.json`.",
        "Write links as `[text](docs/page.md)`, or [text](url), or go to [prices](/prices) or [top](#top).",
        "Ask @maria about @types/node and @scope/pkg.js",
        "```bash\n# Run a single test\npytest tests/unit/test_refunds.py\n```",
        "```bash\nmkdir -p src/adapters\nls src/adapters/\nnode src/main.ts > docs/summary.md\n```",
        "```bash\ncd ../website\n./scripts/publish.sh\n```",
        "```bash\ncd packages/api\nnode src/server.ts\n```",
        "```bash\ncat > notes.txt <<EOF\n./scripts/publish.sh\nEOF\n```",
        '```bash\ntill report --body "It fails.\n\nSee src/lib/sorting.ts for why."\n```',
        "Name each one `src/lib/YYYYMMDD_topic.ts`.",
        "## Adding a new unit\n\nThe sums go in `src/lib/ounces.ts`.",
        "```ts\n// src/lib/sorting.ts\nimport { by } from './order.ts'\n```",
        '---\npaths:\n  - "src/**/*.{ts,tsx}"\n  - "**/*.jsx"\n  - "reports/**"\n  - "src/pages/[id]/*"\n---\n',
        '---\npaths: "**/*.go"\n---\n',
        "\n".join(f"- `src/{name}/index.ts`" for name in ("orders", "stock", "staff", "rota", "wages")),
    ],
)
def test_a_mere_mention_is_not(shop, text):
    assert dead(shop, text) == []


def test_a_nested_file_speaks_of_its_own_folder(shop):
    text = "Start at `src/index.ts`, then `src/queue.ts`. See [setup](../../docs/setup.md) and `scripts/seed.sh`."
    assert written(shop, text, "packages/ui/CLAUDE.md", "packages/ui") == ["src/queue.ts"]


def test_an_import_is_read_from_beside_its_file(shop):
    assert written(shop, "@docs/setup.md\n\n@../docs/setup.md", ".claude/CLAUDE.md") == ["docs/setup.md"]


def test_a_file_for_other_projects_is_let_be(shop):
    assert dead(shop, "Sorting is in `src/lib/sorting.ts`.", "templates/CLAUDE.md", "templates") == []


@pytest.mark.parametrize("saved", [lambda text: text.replace("\n", "\r\n"), lambda text: f"\ufeff{text}"])
def test_it_does_not_matter_how_a_file_was_saved(shop, saved):
    text = "```sh\n./scripts/release.sh\n```\n- `src/lib/tax.ts`\n\nSee docs/deploy.md\n"
    assert [one.line for one in dead(shop, saved(text))] == [2, 4, 6]
