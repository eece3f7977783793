"""The tools, through the official SDK's client."""

import asyncio
import os

import httpx2
import pytest
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client
from mcp.types import ListRootsResult, Root

from app.services.admin.setup import Setup
from app.system.owner import Ownership, published_address


def over_stdio(paths, folder, **options):
    launch = Setup(paths).launch | {"env": dict(os.environ), "cwd": folder}
    return Client(StdioServerParameters(**launch), **options)


def over_http(paths):
    address = published_address(paths)
    http = httpx2.AsyncClient(headers={"Authorization": f"Bearer {address.token}"}, timeout=120, trust_env=False)
    return Client(streamable_http_client(f"{address.origin}/mcp", http_client=http))


async def call(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content
    return result.structured_content


def test_two_transports_share_one_store(dormouse, paths, repo, session, models):
    session().talk("Remember that the database is PostgreSQL.", "Noted.", "Remember that the database is MySQL.")

    async def use():
        async with over_stdio(paths, repo) as local, over_http(paths) as remote:
            tools = {tool.name: tool for tool in (await remote.list_tools()).tools}
            assert all(tool.output_schema and "here" not in tool.input_schema["properties"] for tool in tools.values())
            assert {name for name, tool in tools.items() if tool.annotations.destructive_hint} == {
                "finding_resolve",
                "memory_dream_apply",
                "memory_folder_rollback",
            }
            reading = {name for name, tool in tools.items() if tool.annotations.read_only_hint}
            assert reading == {"memory_search", "session_show", "working_memory", "dream_reports", "findings_list"}

            report = await call(local, "dream_trigger", cycle_type="deep")
            assert report["contradiction_count"] == 1
            assert report in (await call(remote, "dream_reports"))["reports"]
            hit = (await call(remote, "memory_search", query="mysql"))["facts"][0]
            assert (hit["text"], hit["in_conflict_with"][0]["text"]) == (
                "the database is MySQL.",
                "the database is PostgreSQL.",
            )
            assert (await call(local, "memory_feedback", fact_id=hit["id"], vote="up"))["votes"] == 1
            [finding] = (await call(remote, "findings_list"))["findings"]
            await call(local, "finding_resolve", finding_id=finding["id"], resolution="keep-newer")
            assert (await call(remote, "findings_list"))["findings"] == []
            assert (await call(local, "working_memory"))["goals"] == []
            refused = await local.call_tool("finding_resolve", {"finding_id": 99, "resolution": "dismiss"})
            assert (refused.is_error, "See `dormouse findings list`" in refused.content[0].text) == (True, True)

    with dormouse.resident("serve"):
        dormouse.json("scan")
        asyncio.run(use())


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_with_no_app_it_finds_the_project_by_roots_and_lets_go_of_the_lock(dormouse, paths, repo, home, mode):
    async def roots(_):
        return ListRootsResult(roots=[Root(uri=repo.as_uri())])

    async def use():
        async with over_stdio(paths, home, list_roots_callback=roots, mode=mode) as client:
            assert (await call(client, "memory_remember", text="Prices are in cents."))["status"] == "candidate"
            ownership = Ownership(paths)
            assert ownership.try_take()
            ownership.release()

    asyncio.run(use())
    [fact] = dormouse.json("facts", "list", "--status", "all")
    assert (fact["project"], fact["evidence"][0]["speaker"]) == (str(repo), "assistant")


def test_an_unknown_project_is_an_error_that_says_what_to_do(paths, home):
    async def use():
        async with over_stdio(paths, home) as client:
            return await client.call_tool("memory_search", {"query": "prices"})

    result = asyncio.run(use())
    assert (result.is_error, "Pass `project`" in result.content[0].text) == (True, True)


def test_a_state_folder_that_cannot_be_used_is_named(paths, repo):
    paths.create_home()
    paths.database.with_suffix(".db.draft").mkdir()

    async def use():
        async with over_stdio(paths, repo) as client:
            return await client.call_tool("memory_search", {"query": "prices"})

    result = asyncio.run(use())
    assert (result.is_error, "dormouse.db.draft cannot be used" in result.content[0].text) == (True, True)
