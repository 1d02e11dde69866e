"""The platform's models and each scene's chains. Provider keys are stored encrypted."""

import base64
import hashlib

from cryptography.fernet import Fernet, InvalidToken
from psycopg.types.json import Jsonb
from pydantic import SecretStr

from domain.errors import Conflict, Invalid, Unavailable
from domain.models import ModelSpec, Scene, SceneChains
from storage.database import Database, Row, Write
from storage.pages import Paging, page
from storage.tenants import PLATFORM_CHANGED

# Models and scenes refer to each other, so changes to them take turns.
_LOCK = "LOCK TABLE models, scenes IN EXCLUSIVE MODE"


def cipher_from(secret_key: str) -> Fernet:
    return Fernet(base64.urlsafe_b64encode(hashlib.sha256(secret_key.encode()).digest()))


async def save(db: Database, cipher: Fernet, name: str, spec: ModelSpec) -> None:
    upsert = Write(
        """INSERT INTO models (name, spec, encrypted_key) VALUES (%(name)s, %(spec)s, %(key)s)
           ON CONFLICT (name) DO UPDATE SET spec = excluded.spec, encrypted_key = excluded.encrypted_key""",
        {
            "name": name,
            "spec": Jsonb(spec.model_dump(mode="json", exclude={"api_key"})),
            "key": cipher.encrypt(spec.api_key.get_secret_value().encode()),
        },
    )
    await db.write(upsert, PLATFORM_CHANGED)


async def remove(db: Database, name: str) -> None:
    async def work(tx: Database) -> None:
        await tx.all(_LOCK)
        for scene, chain in (await chains(tx)).items():
            if name in chain.every_name():
                raise Conflict(f"the scene `{scene}` uses `{name}`; take it out of that chain first")
        await tx.found("model", "DELETE FROM models WHERE name = %(name)s RETURNING name", name=name)

    await db.atomically(work)


async def listed(db: Database, paging: Paging) -> Row:
    return await page(db, "SELECT seq, name, spec FROM models", paging)


async def specs(db: Database, cipher: Fernet) -> dict[str, ModelSpec]:
    rows = await db.all("SELECT * FROM models")
    try:
        return {
            row["name"]: ModelSpec(**row["spec"], api_key=SecretStr(cipher.decrypt(row["encrypted_key"]).decode()))
            for row in rows
        }
    except InvalidToken:
        raise Unavailable("LOBSTER_SECRET_KEY is not the key that this database's secrets were stored with") from None


async def chains(db: Database) -> dict[Scene, SceneChains]:
    return {row["scene"]: SceneChains(**row["chains"]) for row in await db.all("SELECT * FROM scenes")}


async def set_chains(db: Database, scene: Scene, chain: SceneChains) -> None:
    async def work(tx: Database) -> None:
        await tx.all(_LOCK)
        known = {row["name"] for row in await tx.all("SELECT name FROM models")}
        if unknown := chain.every_name() - known:
            raise Invalid(f"no such model: {', '.join(sorted(unknown))}")
        upsert = Write(
            """INSERT INTO scenes VALUES (%(scene)s, %(chains)s)
               ON CONFLICT (scene) DO UPDATE SET chains = excluded.chains""",
            {"scene": scene, "chains": Jsonb(chain.model_dump())},
        )
        await tx.write(upsert, PLATFORM_CHANGED)

    await db.atomically(work)


async def clear_chains(db: Database, scene: Scene) -> None:
    await db.write(Write("DELETE FROM scenes WHERE scene = %(scene)s", {"scene": scene}), PLATFORM_CHANGED)
