import random
import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.engines.redaction import MASK, redact
from tests.support.store import import_facts, texts


def made_up(length, alphabet=string.ascii_letters + string.digits):
    return "".join(random.Random(length).choices(alphabet, k=length))


HEX = "0123456789abcdef"
SECRETS = [
    ("sk-ant-api03-{}", made_up(60)),
    ("sk-proj-{}", made_up(48)),
    ("sk_live_{}", made_up(24)),
    ("ghp_{}", made_up(36)),
    ("github_pat_{}", made_up(70)),
    ("glpat-{}", made_up(20)),
    ("xoxb-{}", made_up(30)),
    ("AKIA{}", made_up(16, string.ascii_uppercase)),
    ("AIza{}", made_up(35)),
    ("hf_{}", made_up(34)),
    ("npm_{}", made_up(36)),
    ("eyJhbGciOiJIUzI1NiJ9.{}.c2lnbmF0dXJl", made_up(30)),
    ("-----BEGIN RSA PRIVATE KEY-----\n{}\n-----END RSA PRIVATE KEY-----", made_up(20)),
    ("postgres://shop:{}@db.example.com/shop", "p@ss-w0rd"),
    ("redis://:{}@cache.example.com", "swordfish"),
    ("curl -u admin:{} localhost", "swordfish"),
    ("mysql -u root -p{}", "swordfish"),
    ("Authorization: Bearer {}", made_up(24)),
    ("export DB_PASSWORD={}", "swordfish"),
    ("SECRET_KEY_BASE={}", made_up(40, HEX)),
    ('{{"api_key": "{}"}}', made_up(32, HEX)),
    ("password: '{}'", "correct horse battery"),
    ("the staging password is {}", "hunter2"),
    ("the password for the test database is {}.", "Tr0ub4dor&3"),
    ("our api key is {}", made_up(32, HEX)),
    ("just use {} for it", made_up(40)),
]


@pytest.mark.parametrize(("shape", "secret"), SECRETS)
def test_secrets_are_masked(shape, secret):
    cleaned = redact(f"Before {shape.format(secret)} after")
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
    ],
)
def test_talk_about_secrets_is_left_alone(text):
    assert redact(text) == text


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
