"""The host's settings, from the environment or a .env file."""

import io
import re
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from dotenv import dotenv_values
from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, ValidationInfo, field_validator
from pydantic_core import PydanticCustomError
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from cogs.games import CATALOGUE
from games.errors import Refusal
from games.files import decode
from games.text import fold


class HostError(Exception):
    """The program can't start. The message is one line that says what to do."""


def data_folder() -> Path:
    return user_data_path("space-opera", appauthor=False)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_ignore_empty=True, extra="allow")

    discord_token: SecretStr = SecretStr("")
    space_opera_db: Path = Field(default_factory=lambda: data_folder() / "space-opera.db")
    space_opera_backup_hours: float = Field(24, ge=0, le=8_760)
    space_opera_backup_days: float = Field(14, gt=0, le=3_650)
    space_opera_grace_days: float = Field(30, ge=0, le=3_650)
    space_opera_actions_a_minute: int = Field(120, ge=0)
    space_opera_health_port: int = Field(0, ge=0, le=65_535)
    space_opera_health_host: str = "127.0.0.1"
    space_opera_games: str = "all"
    space_opera_listener_dir: Path | None = None
    space_opera_narrator_url: str = ""
    space_opera_narrator_model: str = Field("", max_length=200, validate_default=True)
    space_opera_narrator_key: SecretStr = SecretStr("")
    space_opera_narrator_campaign_tokens: int = Field(750_000, ge=0)
    space_opera_narrator_host_tokens: int = Field(1_000_000, ge=0)
    space_opera_narrator_at_once: int = Field(2, ge=1, le=64)
    # A full queue must clear within the 15 minutes for which Discord takes a follow-up.
    space_opera_narrator_seconds: float = Field(90, gt=0, le=200)
    space_opera_narrator_reading_seconds: float = Field(25, gt=0, le=600)
    space_opera_narrator_role: Literal["auto", "ruling", "colour"] = "auto"
    space_opera_narrator_temperature: float | None = Field(None, ge=0, le=2)
    space_opera_narrator_effort: str = Field("", pattern="^[a-z]{0,12}$")
    space_opera_narrator_thinking_tokens: int = Field(4_000, ge=0, le=64_000)

    @field_validator("space_opera_narrator_url")
    @classmethod
    def _is_an_apis_base(cls, text: str) -> str:
        base = text.strip().rstrip("/").removesuffix("/chat/completions")
        if base and not re.fullmatch(
            r"https?://(?:[\w.-]+|\[[0-9a-f:]+\])(?::\d{1,5})?(?:/[\w./~%@-]*)?", base, re.I
        ):
            raise PydanticCustomError(
                "url",
                "give the API's base, such as http://127.0.0.1:11434/v1, with no password or ? in it. "
                "A key goes in SPACE_OPERA_NARRATOR_KEY",
            )
        return base

    @field_validator("space_opera_narrator_model")
    @classmethod
    def _is_given_with_a_url(cls, name: str, others: ValidationInfo) -> str:
        if others.data.get("space_opera_narrator_url") and not name.strip():
            raise PydanticCustomError("model", "name the model that the narrator's server is to run")
        return name.strip()

    @field_validator("space_opera_narrator_key")
    @classmethod
    def _fits_a_header(cls, key: SecretStr) -> SecretStr:
        bare = key.get_secret_value().strip().removeprefix("Bearer ")
        if not bare.isascii() or not bare.isprintable():
            raise PydanticCustomError("key", "it has characters that no key has. Copy it again")
        return SecretStr(bare)

    @field_validator("space_opera_games")
    @classmethod
    def _names_games(cls, text: str) -> str:
        if not fold(text) or set(fold(text).split()) - {*CATALOGUE.games, "all"}:
            raise PydanticCustomError(
                "games", f"give all, or some of {', '.join(CATALOGUE.games)}, with commas between"
            )
        return text

    @field_validator("space_opera_db", "space_opera_listener_dir")
    @classmethod
    def _has_no_escapes(cls, path: Path | None) -> Path | None:
        if re.search(r"[\x00-\x1f]", str(path)):
            raise PydanticCustomError(
                "escapes",
                r"it has a control character, because in double quotes \n, \t and the like are escapes. "
                "Use single quotes or none, or write / for each \\",
            )
        return path

    @property
    def games(self) -> list[str]:
        return [game for game in CATALOGUE.games if {game, "all"} & set(fold(self.space_opera_games).split())]

    @property
    def token(self) -> str:
        return self.discord_token.get_secret_value().strip().removeprefix("Bot ")

    @property
    def narrator_key(self) -> str:
        return self.space_opera_narrator_key.get_secret_value()

    @property
    def narrator_host(self) -> str:
        return urlsplit(self.space_opera_narrator_url).netloc.lower()

    @property
    def database(self) -> Path:
        return self.space_opera_db.expanduser()

    @property
    def listener_folder(self) -> Path | None:
        return self.space_opera_listener_dir and self.space_opera_listener_dir.expanduser()

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return env_settings, init_settings


def load_settings(env_file: Path = Path(".env")) -> Settings:
    """Decoded here because Notepad and PowerShell save with a byte-order mark, or as UTF-16."""
    try:
        text = decode(env_file.read_bytes()) if env_file.is_file() else ""
        saved = dotenv_values(stream=io.StringIO(text, newline=None))
        return Settings(**{key.lower(): value for key, value in saved.items() if value})  # type: ignore[arg-type]
    except (OSError, Refusal) as error:
        raise HostError(f"Can't read {env_file}: {error}") from None
    except ValidationError as error:
        first = error.errors()[0]
        raise HostError(f"The setting {str(first['loc'][0]).upper()} is wrong: {first['msg']}.") from None
