import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.engines.redaction import MASK, redact
from tests.support.agents import WRITERS
from tests.support.secrets import SECRETS, leaked, made_up
from tests.support.store import import_facts, said, texts


@pytest.mark.parametrize(("text", "secret"), SECRETS, ids=range(len(SECRETS)))
def test_secrets_are_masked(text, secret):
    cleaned = redact(f"Before {text} after")
    assert MASK in cleaned
    assert secret[-5:] not in cleaned
    assert cleaned.startswith("Before ")
    assert cleaned.endswith(" after")


@pytest.mark.parametrize(
    "text",
    [
        "The token is refreshed every hour, and the password is hashed with argon2.",
        "Set max_tokens=4096 and read API_KEY=$SHOP_KEY from the environment.",
        "token = os.environ['TOKEN']",
        "Revert 3f8af0d7b8d2c1dbef906e335fa5d6d2c9b955a1 in session 0c1f895e-beaa-451b-a6c6-cbfa0b371f60.",
        "See src/components/CheckoutSummaryV2/useDiscountCodes2 and TestCart_AppliesTwoDiscounts2Times.",
        "Use basic authentication over https://example.com:8080/login and run docker -u 1000:1000.",
        "The primary_key: id column and the task-scheduler-configuration-service.",
        "The password is incorrect, so the auth fix is commit 3f8af0d7b8d2c1dbef906e335fa5d6d2c9b955a1.",
        "--- PASS: TestLogin2 keeps the password in OAuth2Client and src/auth/PasswordForm2.tsx.",
        "Open http://localhost:3000/@shop and set the cache key to orders_by_customer_v2.",
    ],
)
def test_talk_about_secrets_is_left_alone(text):
    assert redact(text) == text


@pytest.mark.parametrize(
    ("label", "run"),
    [
        ("", "hf_" * 7000),
        ("", "pypi-" * 4000),
        ("", "eyJ-" * 5000),
        ("token>", "a1token>" * 2500),
        (":5432:shop:ida:", "a&:5432:shop:ida:" * 1200),
        ("", f"eyJ{'a' * 900}.{'b' * 900}.{'c' * 40}"),
    ],
    ids=range(6),
)
def test_a_very_long_run_that_opens_like_a_secret_is_masked_whole(label, run):
    assert redact(f"Before {label}{run} after") == f"Before {label}{MASK} after"


@given(st.text(), st.text())
def test_a_token_is_masked_whatever_stands_around_it(before, after):
    assert made_up(36) not in redact(f"{before} ghp_{made_up(36)} {after}")


def test_no_way_in_stores_a_secret(services, session, project, repo, paths):
    secret = made_up(36)
    text = f"Remember that deploys need ghp_{secret}"
    transcript = session()
    transcript.user(text)
    transcript.assistant(text)
    transcript.answer({text: text})
    transcript.tool("Bash", {"command": text}, text, failed=True)
    transcript.append({"type": "ai-title", "aiTitle": text})
    transcript.queue("enqueue", text)
    (repo / "CLAUDE.md").write_text(f"## {text}\n- {text}\n")
    services.capture.catch_up()
    services.fact_entry.add(project, text)
    import_facts(services, project, f"{text} too")
    assert f"deploys need {MASK}" in texts(services)
    assert not [file for file in paths.home.rglob("*") if file.is_file() and secret.encode() in file.read_bytes()]


def test_no_secret_typed_or_printed_reaches_the_state_folder_or_an_export(
    dormouse, services, paths, repo, clock, caplog, models
):
    caplog.set_level("DEBUG", "app")
    services.context.settings.set("tool_capture.enabled", "true")
    for writer in WRITERS:
        transcript = writer(paths, repo, clock)
        for number, (text, _) in enumerate(SECRETS):
            transcript.user(f"Remember that deploys need {text}")
            transcript.run(f"deploy --step {number}", f"Deploying with\n{text}\nDone.")
            transcript.run(f"echo {text}", text, code=1)
            transcript.choose(transcript.ask(f"Is it {text}"), text)
            transcript.assistant(f"Deploys need {text}")
        # Calls that are still open are saved with the read offset.
        for text, _ in SECRETS:
            transcript.ask(f"Is it {text}")
    assert len(said(services)) == 2 * len(WRITERS) * len(SECRETS)
    found = services.search.find(services.projects.identify(str(repo)), "Deploying", 50)
    shown = repr(found) + dormouse.run("facts", "export").stdout + caplog.text
    assert all(part in shown for part in (f"Deploying with\\n{MASK}", f"deploys need {MASK}"))
    files = {file.name: file.read_bytes() for file in paths.home.rglob("*") if file.is_file()}
    assert files["dormouse.db-wal"]
    assert {"dormouse.db", "dormouse.log", "chroma.sqlite3"} <= files.keys()
    assert leaked(shown.encode() + b"".join(files.values())) == []
