"""A model's file that is not the published one is reported, and downloaded again."""

import filecmp
import json
import os
import time
from contextlib import closing

import pytest

from app.domain.errors import Unavailable
from app.models import hub as models_hub
from app.models import integrity
from app.models.hub import ALL, EMBEDDER, RETRIEVER, fetch, missing_models, model_faults
from app.system import child
from tests.support.hub import Hub
from tests.support.store import import_facts

FILES = [(model, file) for model in ALL for file in model.files]
SMALL = (EMBEDDER, "tokenizer.json")


@pytest.fixture
def hub(models, tmp_path, monkeypatch):
    with closing(Hub(models, tmp_path / "huggingface", monkeypatch)) as started:
        yield started


def cut_short(link):
    os.truncate(link, link.stat().st_size // 2)


def emptied(link):
    link.write_bytes(b"")


def overwritten_in_part(link):
    with link.open("r+b") as file:
        file.seek(link.stat().st_size // 2)
        file.write(bytes(64))


def replaced(link):
    link.unlink()
    link.write_text("<html>Sign in to this network</html>")


def linked_to_another(link):
    link.unlink()
    link.with_name("another").write_text("{}")
    link.symlink_to(link.with_name("another"))


def dangling(link):
    link.resolve().unlink()


def cut_short_and_unlinked(link):
    cut_short(link)
    link.unlink()


@pytest.mark.parametrize(
    "damage", [cut_short, emptied, overwritten_in_part, replaced, linked_to_another, dangling, cut_short_and_unlinked]
)
def test_a_file_that_passed_before_is_downloaded_again_once_it_is_damaged(hub, damage):
    links = [hub.copy(EMBEDDER, file) for file in EMBEDDER.files]
    assert EMBEDDER.purpose not in missing_models()

    damage(links[0])

    assert EMBEDDER.purpose in missing_models()
    assert EMBEDDER.purpose in " ".join(model_faults())
    assert filecmp.cmp(fetch(*SMALL), hub.original(*SMALL), shallow=False)
    assert (EMBEDDER.purpose in missing_models(), len(hub.downloads)) == (False, 1)


def test_doctor_names_each_of_the_files_and_the_models_command_mends_them(hub, dormouse):
    def models_check():
        return next(one for one in json.loads(dormouse.run("doctor", "--json").stdout) if one["name"] == "models")

    links = [hub.copy(*one) for one in FILES]
    for link in links:
        cut_short(link)
    check = models_check()
    assert (check["status"], "dormouse models" in check["remedy"]) == ("fault", True)
    assert [link for link in links if f"is damaged: {link} " not in check["detail"]] == []

    dormouse.json("models")

    assert (models_check()["status"], len(hub.downloads)) == ("ok", len(FILES))


def test_offline_the_cause_is_named_each_time(hub):
    cut_short(link := hub.copy(*SMALL))
    hub.set_offline(True)
    for _ in range(2):
        with pytest.raises(Unavailable, match=r"is damaged .* could not be downloaded again .*Offline") as raised:
            fetch(*SMALL)
        assert str(link) in raised.value.title


def test_a_download_that_arrives_damaged_is_not_used(hub):
    hub.sends = lambda content: bytes(len(content))
    with pytest.raises(Unavailable, match="arrived damaged"):
        fetch(*SMALL)


def test_a_model_that_is_damaged_while_it_is_loaded_is_mended_at_its_next_use(hub, services, project):
    weights = [hub.copy(RETRIEVER, file) for file in RETRIEVER.files][-1]
    import_facts(services, project, "Prices are stored as integer cents.")
    before, process = services.search.find(project, "money amounts", 5), services.index.child.process_id

    cut_short(weights)

    assert before.facts
    assert services.search.find(project, "money amounts", 5) == before
    assert (services.index.child.process_id, len(hub.downloads)) == (process, 1)


def test_a_download_that_waits_for_the_network_is_not_taken_for_a_stall(hub, services, monkeypatch):
    monkeypatch.setattr(child, "STALL_SECONDS", 3)
    hub.copy(EMBEDDER, "onnx/model_quantized.onnx")
    hub.sends = lambda content: time.sleep(6) or content
    assert services.index.neighbours("slow", {"a": "Tabs.", "b": "Spaces."}, {"a": "Tabs."}, 1)["a"].keys() == {"b"}


def test_one_that_hangs_stops_reporting_so_that_its_process_is_ended(hub, monkeypatch):
    monkeypatch.setattr(models_hub, "QUIET_SECONDS", 0.5)
    reports, once_quiet = [], []

    def send_late(content):
        for _ in range(2):
            time.sleep(3)
            once_quiet.append(len(reports))
        return content

    hub.sends = send_late
    fetch(*SMALL, lambda *report: reports.append(report))
    assert once_quiet == [len(reports)] * 2 != [0, 0]


@pytest.mark.parametrize("writable", [True, False])
def test_only_doctor_reads_an_unchanged_file_through_again(hub, tmp_path, monkeypatch, writable):
    if not writable:
        (tmp_path / "huggingface").mkdir()
        (tmp_path / "huggingface" / "assets").touch()
    link = hub.copy(*SMALL)
    fetch(*SMALL)
    # As when the disk itself changes a byte.
    monkeypatch.setattr(integrity, "_sha256", lambda _: "another")

    assert (fetch(*SMALL), hub.downloads) == (link, [])
    assert str(link) in model_faults()[0]
    assert not integrity.is_intact(link, EMBEDDER.files["tokenizer.json"])
