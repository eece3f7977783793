"""The `config` commands, which show and change settings."""

from typing import TYPE_CHECKING

from app.cli.options import AsJson, command_group
from app.cli.output import as_typed, print_result
from app.domain.errors import BadInput
from app.system.paths import Paths

if TYPE_CHECKING:
    from app.system.settings import SettingsFile

commands = command_group("Show and change settings. A running app follows the file.")


# Otherwise a negative number would be taken for an option.
@commands.command("set", context_settings={"ignore_unknown_options": True})
def set_value(key: str, value: str, as_json: AsJson = False) -> None:
    """Change one setting."""
    if key == "capture.agents_off":
        _check_agents(value)
    _print({key: _settings_file().set(key, value).flat()[key]}, as_json)


@commands.command("list")
def list_values(as_json: AsJson = False) -> None:
    """Show every setting."""
    _print(_settings_file().load().flat(), as_json)


def _settings_file() -> "SettingsFile":
    # Imported here, since pydantic would slow the start of every other command.
    from app.system.settings import SettingsFile

    paths = Paths.from_environment()
    paths.create_home()
    return SettingsFile(paths.settings)


def _check_agents(value: str) -> None:
    from app.services.capture.agents import unknown_name
    from app.system.settings import CaptureSettings

    if fault := unknown_name(CaptureSettings.model_validate({"agents_off": value}).agents_off):
        raise BadInput(fault, "Nothing was changed.")


def _print(values: dict[str, object], as_json: bool) -> None:
    print_result(values, "\n".join(f"{key} = {as_typed(value)}" for key, value in values.items()), as_json)
