"""Settings, from the environment or `.env`."""

import os
import secrets
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Annotated
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from domain.errors import Invalid
from domain.models import ModelSpec
from domain.tenants import LatencyMode

Url = Annotated[str, Field(pattern=r"^https?://[^\s/]+\S*$")]
_UNPREFIXED = ("OPENAI_", "LANGSMITH_")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="LOBSTER_", env_file=".env", env_ignore_empty=True, extra="ignore")

    data_dir: Path = Field(default_factory=lambda: user_data_path("lobster"))
    database_url: SecretStr | None = None
    redis_url: SecretStr | None = None
    qdrant_url: SecretStr | None = None
    public_url: Url | None = None
    openai_base_url: Url | None = Field(None, validation_alias="OPENAI_BASE_URL")
    openai_api_key: SecretStr = Field(SecretStr(""), validation_alias="OPENAI_API_KEY")
    model: str | None = Field(None, max_length=200)
    model_deadline: float = Field(20, gt=0, le=600)
    embedding_model: str | None = Field(None, max_length=200)
    embedding_base_url: Url | None = None
    embedding_api_key: SecretStr | None = None
    latency_mode: LatencyMode = "balanced"
    allow_hosts: str = ""
    platform_key: SecretStr | None = None
    demo_key: SecretStr | None = None
    secret_key: SecretStr | None = None
    langsmith_tracing: bool = Field(False, validation_alias="LANGSMITH_TRACING")
    langsmith_api_key: SecretStr | None = Field(None, validation_alias="LANGSMITH_API_KEY")
    langsmith_endpoint: Url | None = Field(None, validation_alias="LANGSMITH_ENDPOINT")
    langsmith_project: str = Field("lobster", validation_alias="LANGSMITH_PROJECT")
    langsmith_workspace_id: str | None = Field(None, validation_alias="LANGSMITH_WORKSPACE_ID")

    @classmethod
    def load(cls) -> "Settings":
        try:
            return cls()
        except ValidationError as error:
            names = ((str(problem["loc"][0]).upper(), problem["msg"]) for problem in error.errors())
            lines = (f"{'' if name.startswith(_UNPREFIXED) else 'LOBSTER_'}{name}: {cause}" for name, cause in names)
            raise Invalid("\n".join(lines)) from None

    def redis(self) -> str | None:
        return self.redis_url.get_secret_value() if self.redis_url else None

    def database(self) -> str | None:
        return self.database_url.get_secret_value() if self.database_url else None

    def folder(self) -> Path:
        return self.data_dir.expanduser()

    def allowed_hosts(self) -> frozenset[str]:
        return frozenset(host.strip().lower() for host in self.allow_hosts.split(",") if host.strip())

    def default_model(self) -> ModelSpec | None:
        return self._spec(self.model, self.openai_base_url, self.openai_api_key)

    def embedder(self) -> ModelSpec | None:
        url = self.embedding_base_url or self.openai_base_url
        # The chat model's key goes to no other provider.
        is_elsewhere = self.model and urlsplit(url or "").hostname != urlsplit(self.openai_base_url or "").hostname
        key = self.embedding_api_key or (SecretStr("") if is_elsewhere else self.openai_api_key)
        return self._spec(self.embedding_model, url, key)

    def _spec(self, model: str | None, base_url: str | None, key: SecretStr) -> ModelSpec | None:
        if model is None:
            return None
        return ModelSpec(
            model=model,
            provider=None if base_url else "openai",
            base_url=base_url,
            api_key=key,
            deadline=self.model_deadline,
        )

    def secret_file(self) -> Path:
        return self.folder() / "secret.key"

    def known_secret(self) -> str | None:
        """As `secret`, without making one."""
        return self.secret() if self.secret_key or self.secret_file().exists() else None

    def secret(self) -> str:
        """The key that encrypts stored secrets: the setting, or one made once and kept in the data folder."""
        if self.secret_key:
            return self.secret_key.get_secret_value()
        path = self.secret_file()
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            with NamedTemporaryFile("w", dir=path.parent) as new, suppress(FileExistsError):
                new.write(secrets.token_urlsafe(32))
                new.flush()
                os.fsync(new.fileno())
                path.hardlink_to(new.name)  # Whole or not at all, and the first of two processes wins.
        return path.read_text().strip()
