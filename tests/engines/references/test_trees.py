"""Drawings of folders and files."""

import pytest

from tests.support.checkouts import checkout, dead, written


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    present = """README.md src/main.ts src/lib/money.ts src/lib/dates.ts src/hooks/index.ts src/widgets/Badge.tsx
        src/features/cart/store.ts src/features/cart/view.tsx src/lib/deep/inner/units.ts docs/setup.md"""
    removed = "src/lib/tax.ts src/lib/index.ts src/billing/invoice.ts"
    return checkout(tmp_path_factory.mktemp("shop"), present, removed, {".gitignore": "uploads/\n"})


def fenced(tree):
    return f"```\n{tree}\n```"


@pytest.mark.parametrize(
    "tree",
    [
        "shop/\n├── src/\n│   ├── main.ts\n│   └── lib/\n│       ├── money.ts\n│       └── tax.ts  # rates\n└── docs/",
        ".\n|-- src\n|   |-- main.ts\n|   `-- lib\n|       |-- money.ts\n|       `-- tax.ts\n`-- docs",
        "src/\n+-- main.ts\n+-- lib/\n    +-- money.ts\n    \\-- tax.ts",
        "src/\n  main.ts\n  lib/\n    money.ts - sums\n    tax.ts - rates",
        "src/\n\tmain.ts\n\tlib/\n\t\tmoney.ts\n\t\ttax.ts",
        "lib/\n├─ money.ts, dates.ts\n└─ tax.ts (rates)",
        "📁 src/\n├── 📄 main.ts\n└── 📁 lib/\n    └── 📄 tax.ts",
        "src/lib/\n├── money.ts / tax.ts\n└── ...",
    ],
)
def test_each_way_to_draw_one_is_read(shop, tree):
    [found] = dead(shop, fenced(tree))
    assert found.written == "tax.ts"
    assert found.detail.startswith("src/lib/tax.ts was removed in commit")


def test_one_outside_a_fence_is_read(shop):
    assert written(shop, "src/lib/\n├── money.ts\n├── index.ts\n└── dates.ts") == ["index.ts"]


def test_an_entry_is_looked_for_in_its_own_folder(shop):
    tree = "src/\n├── hooks/\n│   └── index.ts\n├── lib/\n│   └── index.ts\n└── billing/\n    └── invoice.ts"
    assert [one.line for one in dead(shop, fenced(tree))] == [6, 7, 8]


def test_an_entry_that_never_was_is_missed_among_real_ones(shop):
    [found] = dead(shop, fenced("src/\n├── main.ts\n├── lib/\n└── adapters/"))
    assert found.detail == "The repository has no src/adapters/."


def test_wrong_case_is_mended_once(shop):
    found = dead(shop, fenced("src/\n├── main.ts\n└── Widgets/\n    └── Badge.tsx"))
    assert [(one.written, one.replacement) for one in found] == [("Widgets/", "widgets/")]


@pytest.mark.parametrize(
    "tree",
    [
        "src/features/<name>/\n├── store.ts\n├── view.tsx\n└── api.ts",
        "checkout/\n├── store.ts\n├── view.tsx\n└── api.ts",
        "~/.shop/\n├── README.md\n├── docs/\n└── state.json",
        "shop/\n├── src/\n├── docs/\n├── uploads/\n├── dist/\n└── .env",
        "src/\n├── main.ts\n├── lib/\n├── adapters/  # planned\n│   └── post.ts\n└── routes.ts  # generated",
        "src/lib/\n├── money.ts\n├── dates.ts\n├── units.ts\n├── *.test.ts\n└── ...",
        "src/widgets/\n├── Badge\n└── more to come",
        "src/\n├── main.ts  Node.js\n└── lib/",
        "App\n├── Header\n│   └── Badge\n└── Footer",
        "plugin/\n├── manifest.json\n├── handler.ts\n└── README.md",
    ],
)
def test_models_other_places_and_loose_drawings_are_let_be(shop, tree):
    assert dead(shop, fenced(tree)) == []
