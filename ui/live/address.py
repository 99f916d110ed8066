"""Where games find this user's studio. It is kept with the user's settings, and never in a project."""

import secrets
from contextlib import suppress
from pathlib import Path
from typing import Self

from pydantic import Field

from studio.base.errors import InputError
from studio.base.files import atomic_output, naming, read_json
from studio.base.loopback import HOST
from studio.base.model import Model, validate
from studio.base.user_folders import USER_FOLDERS

_PORTS = range(20000, 32000)
"""Above those that browsers refuse, and below those that systems hand out to passing connections."""


def _file() -> Path:
    return USER_FOLDERS.user_config_path / "live-link.json"


class Address(Model):
    port: int = Field(ge=1024, le=65000)
    token: str = Field(pattern=r"^[A-Za-z0-9_-]{22,64}$")

    @classmethod
    def new(cls) -> Self:
        return cls(port=secrets.choice(_PORTS), token=secrets.token_urlsafe(16))

    @classmethod
    def kept(cls) -> Self | None:
        """None if the file is missing or damaged."""
        with suppress(InputError):
            return validate(cls, read_json(_file()))
        return None

    def keep(self) -> None:
        with naming(path := _file(), "written"):
            path.parent.mkdir(parents=True, exist_ok=True)
        with atomic_output(path) as partial:
            partial.chmod(0o600)
            partial.write_text(self.model_dump_json(), "utf-8")

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.port}/{self.token}/"

    @property
    def line(self) -> str:
        """What a game's developer adds to the game."""
        return f"import('./pack/runtime/live.js').then((live) => live.connect(show, '{self.url}'));"
