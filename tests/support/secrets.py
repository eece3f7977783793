"""Made-up secrets of common shapes. Each is put together here, so that no file holds what a scanner takes for a key."""

import random
import string

HEX = "0123456789abcdef"


def made_up(length, alphabet=string.ascii_letters + string.digits, seed=""):
    return "".join(random.Random(f"{length}{seed}").choices(alphabet, k=length))


_PEM = "{0}BEGIN {1}{0}\n{{}}\n{0}END {1}{0}".format("-----", " ".join(["RSA", "PRIVATE", "KEY"]))
_RANDOM = {
    "sk-ant-api03-{}": (60,),
    "sk-proj-{}": (48,),
    "sk_live_{}": (24,),
    "whsec_{}": (24,),
    "ghp_{}": (36,),
    "github_pat_{}": (70,),
    "glpat-{}": (20,),
    "xoxb-{}": (30,),
    "https://hooks.slack.com/services/T0/B0/{}": (24,),
    "AKIA{}": (16, string.ascii_uppercase),
    "aws_secret_access_key = {}": (40, HEX),
    "AIza{}": (35,),
    "ya29.{}": (28,),
    "DefaultEndpointsProtocol=https;AccountKey={}==": (30,),
    "https://files.example.com/a?sv=1&sig={}": (22,),
    "hf_{}": (34,),
    "npm_{}": (36,),
    "pypi-{}": (30,),
    "dop_v1_{}": (64, HEX),
    "SG.{0}.{0}": (22,),
    "SK{}": (32, HEX),
    "123456789:{}": (35,),
    "eyJhbGciOiJIUzI1NiJ9.{}.c2lnbmF0dXJl": (30,),
    _PEM: (20,),
    "Authorization: Bearer {}": (24,),
    "Authorization: Basic {}": (28,),
    "SECRET_KEY_BASE={}": (40, HEX),
    '{{"api_key": "{}"}}': (32, HEX),
    "our api key is {}": (32, HEX),
    "just use {} for it": (40,),
    "log\\nAKIA{}": (16, string.ascii_uppercase),
    "\x1b[32mghp_{}": (24, string.ascii_lowercase),
    "sk_{}": (48, HEX),
    "root:$6$salt${}:1": (30, string.ascii_lowercase),
    "X-Auth-Key: {}": (37, HEX),
    "Authorization: ApiKey {}": (20, string.ascii_lowercase),
    "Cookie: sessionid={}": (32, HEX),
    '{{"auth": "{}"}}': (24,),
    'os.environ["API_TOKEN"] = "{}"': (12, HEX),
    'const apiKey: string = "{}"': (12, HEX),
    "https://{}@git.example.com/shop": (40, HEX),
    "our Datadog key is {}": (32, HEX),
    "here is the token\n{}": (40, HEX),
    "use {} as the password": (14,),
    "password: ${}": (14,),
}
_CHOSEN = {
    "postgres://shop:{}@db.example.com/shop": "p@ss-w0rd",
    "redis://:{}@cache.example.com": "swordfish",
    "curl -u admin:{} localhost": "marlinspike",
    "mysql -u root -p{}": "halibutnet",
    "sshpass -p {} ssh host": "turbotline",
    "export DB_PASSWORD={}": "gurnardpot",
    "password: '{}'": "correct horse battery",
    "the staging password is {}": "hunter2",
    "the password for the test database is {}.": "Tr0ub4dor&3",
    "the password is {}": "lemonsole",
    "postgres://shop:{}@db.example.com": "ab/cuttlefish",
    "DB_PASS={}": "whitebait",
    "PASSWORD={}": "sea;bream,roe",
    "**Password:** {}": "monkfish",
    "<password>{}</password>": "sturgeon",
    '{{\\"password\\":\\"{}\\"}}': "pilchard",
    "- name: DB_PASSWORD\n  value: {}": "barracuda",
    "пароль: {}": "zanderpike",
    "CREATE USER shop IDENTIFIED BY '{}';": "mackerel",
    "docker login -u shop -p {}": "anchovies",
    "redis-cli -a {} ping": "haddockfin",
    "machine example.com login shop password {}": "flounder",
    "log in with admin / {}": "Herring2026!",
}

# Pairs of a text as it would be typed or printed, and the part of it that must not be kept.
SECRETS = [
    (shape.format(secret), secret)
    for shape, secret in ({shape: made_up(*form, seed=shape) for shape, form in _RANDOM.items()} | _CHOSEN).items()
]


def leaked(content):
    return [secret for _, secret in SECRETS if secret.encode() in content]
