"""Works out where a request to a language model goes, with which model and which key."""

import ipaddress
import os
from dataclasses import dataclass
from urllib.parse import urlsplit

from app.domain.errors import BadInput, Unavailable
from app.models.chat.exchange import ModelFailed
from app.system.settings import LanguageModelSettings

KEYRING_SERVICE = "dormouse"
KEY_VARIABLE = "DORMOUSE_LLM_KEY"
OFFICIAL_ADDRESSES = {"anthropic": "https://api.anthropic.com", "openai": "https://api.openai.com/v1"}
OFFICIAL_KEY_VARIABLES = {"anthropic": "ANTHROPIC_API_KEY", "openai": "OPENAI_API_KEY"}
DEFAULT_MODELS = {"claude-code": "haiku", "anthropic": "claude-haiku-5-5", "openai": "gpt-5.4-mini"}


@dataclass(frozen=True, slots=True)
class Endpoint:
    """A language model and the address at which it is reached."""

    provider: str
    # Empty for Claude Code, which knows its own.
    address: str
    model: str
    timeout_seconds: int

    @classmethod
    def chosen(cls, settings: LanguageModelSettings) -> "Endpoint":
        """Returns the endpoint that the settings name, with the provider's defaults for what they leave out."""
        official = OFFICIAL_ADDRESSES.get(settings.provider, "")
        address = official and (settings.base_url.rstrip("/") or official)
        # Nobody can guess what some other server has loaded.
        default = (
            "" if settings.provider == "openai" and address != official else DEFAULT_MODELS.get(settings.provider, "")
        )
        return cls(settings.provider, address, settings.model or default, settings.timeout_seconds)

    @property
    def is_official(self) -> bool:
        """Says whether the address is Anthropic's or OpenAI's own, and not another server with the same API."""
        return self.address == OFFICIAL_ADDRESSES.get(self.provider)

    @property
    def is_local(self) -> bool:
        """Says whether the address is on this computer or its own network."""
        host = ""
        try:
            host = urlsplit(self.address).hostname or ""
            return not ipaddress.ip_address(host).is_global
        except ValueError:
            return host == "localhost" or host.endswith((".localhost", ".local"))

    def key(self) -> str:
        """Returns the API key from the environment or the keyring, or an empty string if another server has none.

        A maker's variable is for the maker's address alone, and the keyring holds a key for each address.
        """
        import keyring.errors

        variables = [KEY_VARIABLE, *([OFFICIAL_KEY_VARIABLES[self.provider]] if self.is_official else [])]
        key = next(filter(None, map(os.environ.get, variables)), None)
        try:
            key = key or keyring.get_password(KEYRING_SERVICE, self.address)
        except keyring.errors.KeyringError:
            key = None
        if not key and self.is_official:
            raise ModelFailed(
                f"There is no key for {self.address}.", f"Run `dormouse llm key`, or set {variables[-1]}."
            )
        try:
            return _checked(key) if key else ""
        except BadInput as error:
            raise ModelFailed(error.title, error.remedy) from None

    def store_key(self, key: str | None) -> None:
        """Saves this address's key in the system keyring, or removes it if `key` is None."""
        import keyring.errors

        try:
            if key is not None:
                keyring.set_password(KEYRING_SERVICE, self.address, _checked(key))
            elif keyring.get_password(KEYRING_SERVICE, self.address):
                keyring.delete_password(KEYRING_SERVICE, self.address)
        except keyring.errors.KeyringError as error:
            remedy = f"Unlock it, or start Dormouse with the key in {KEY_VARIABLE}."
            raise Unavailable("The system keyring cannot be used.", remedy) from error


def _checked(key: str) -> str:
    words = key.split()
    if len(words) != 1 or not (words[0].isascii() and words[0].isprintable()):
        raise BadInput("A key is one word of ASCII characters, and this is not.", "Copy it again.")
    return words[0]
