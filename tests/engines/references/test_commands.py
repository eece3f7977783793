"""Scripts, targets and package managers."""

import json

import pytest

from tests.support.checkouts import checkout, dead, written

MANIFESTS = {
    "package.json": json.dumps({"scripts": {"dev": "", "test:unit": ""}, "devDependencies": {"@playwright/test": ""}}),
    "apps/web/package.json": json.dumps({"name": "@shop/web", "scripts": {"preview": ""}}),
    "samples/tiny/package.json": json.dumps({"scripts": {"bundle": ""}}),
    "Makefile": "include rules.mk\nTOOL := till\n.PHONY: ship\nall check: x\n\techo a: b\n$(TOOL):\nimage-%:\n",
    "rules.mk": "vet::\n",
    "justfile": "alias t := tidy\nmod db\nport := '1:2'\n\ntidy:\n  x\n@serve host='a:b':\n  x\n",
    "Taskfile.yml": "includes:\n  docs: ./docs\ntasks:\n  gen:\n    aliases: [g]\n",
    "deno.json": '{"tasks": {"watch": ""}}',
    "composer.json": '{"scripts": {"lint": ""}}',
    "mise.toml": '[tasks.fmt]\nrun = "x"\n',
    "pyproject.toml": '[tool.poe.tasks]\ncover = "x"\n',
}


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    return checkout(tmp_path_factory.mktemp("shop"), "pnpm-lock.yaml uv.lock mise-tasks/sweep", "yarn.lock", MANIFESTS)


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("npm run typecheck", "typecheck"),
        ("CI=1 pnpm run test:e2e -- --headed", "test:e2e"),
        ("pnpm lint --fix", "lint"),
        ("pnpm storybook", "storybook"),
        ("npm test", "test"),
        ("pnpm run bundle", "bundle"),
        ("pnpm --filter @shop/web dev", "dev"),
        ("pnpm --filter=@shop/admin dev", "@shop/admin"),
        ("cd apps/web && pnpm run dev", "dev"),
        ("npm run dev --prefix apps/web", "dev"),
        ("make -j4 check ship FAST=1", "ship"),
        ("just port", "port"),
        ("task lint", "lint"),
        ("deno task serve", "serve"),
        ("composer test", "test"),
        ("mise run lint", "lint"),
        ("uv run poe lint", "lint"),
        ("npm ci", "npm"),
        ("yarn dev", "yarn"),
        ("poetry run pytest", "poetry"),
    ],
)
@pytest.mark.parametrize("form", ["```bash\n{}  # as usual\n```", "- `{}` - as usual"])
def test_what_cannot_run_is_found(shop, form, command, expected):
    assert written(shop, form.format(command)) == [expected]


@pytest.mark.parametrize(
    "command",
    [
        "pnpm install && pnpm dev && npm run test:unit",
        "pnpm --filter web preview",
        "pnpm --filter './apps/*' lint",
        "pnpm -r run bundle",
        "pnpm playwright test && pnpm tsc && pnpm outdated",
        "pnpm run <script> && pnpm run test:* && pnpm run my-script",
        "npm run lint --if-present",
        "npm install -g corepack && npm install shop-client",
        "cd ../website && npm run deploy",
        "make all vet till image-web",
        "make -f rules.mk ship",
        "just t && just serve here && just db migrate && just --list",
        "task g && task docs:build",
        "deno task watch && composer lint && composer install && mise run fmt && mise run sweep && poe cover",
        "npm run typecheck  # wrong",
    ],
)
def test_what_can_is_not(shop, command):
    assert dead(shop, f"```bash\n{command}\n```") == []


@pytest.mark.parametrize(
    "text",
    [
        "Please make sure that it builds, and just ask.",
        "```\nmake sure the till is closed\n```",
        "There is no `npm run typecheck`.",
        "Run a linter, such as `npm run lint`, and `make ship` or the equivalent.",
        "In the website repo, run `npm run deploy`.",
        "Never run `npm install`.",
        "Use pnpm, not yarn.",
        "It is a `pnpm monorepo`, and is published with npm.",
        "```bash\npnpm install\n# or\nyarn install\n```",
        "In `apps/web`, run `pnpm preview`.",
        "Before a release, see that `pnpm run bundle` passes.",
    ],
)
def test_words_about_commands_are_not(shop, text):
    assert dead(shop, text) == []


@pytest.mark.parametrize("text", ["**Package manager**: Yarn", "Install dependencies with `yarn`.", "Always use yarn."])
def test_the_wrong_manager_is_found_in_a_sentence(shop, text):
    assert [one.detail for one in dead(shop, text)] == ["The repository has pnpm-lock.yaml, and no yarn.lock."]


def test_a_near_name_is_offered_but_not_put_in(shop):
    [found] = dead(shop, "Run `pnpm run test-unit`.")
    assert found.detail == "No package.json in the repository defines “test-unit”. The nearest is “test:unit”."
    assert not found.replacement


@pytest.mark.parametrize(
    "texts", [{"Makefile": "include $(KIT)/base.mk\n"}, {"Makefile": "%:\n\tx\n"}, {"package.json": "{ nonsense"}]
)
def test_a_manifest_that_cannot_be_followed_may_define_anything(tmp_path, texts):
    assert dead(checkout(tmp_path, "", texts=texts), "Run `make ship` and `npm run ship`.") == []


def test_a_removed_makefile_takes_its_targets_with_it(tmp_path):
    [found] = dead(checkout(tmp_path, "main.go", "Makefile"), "Run `make ship`.")
    assert found.detail.startswith("Makefile was removed in commit")
