"""Models and each scene's chain. The platform sets them, and tenants can read the chains."""

import asyncio
from typing import Annotated, get_args

from fastapi import Path

from domain.errors import Invalid, NotFound
from domain.models import ModelSpec, Scene, SceneChains, Tier
from graphs.snapshot import load_chains
from llm.gateway import endpoint_of
from server.auth import Platform, PlatformOrManager
from server.paging import Page
from server.self_test import Check, model_check
from server.wire import router
from storage import models
from storage.database import Row
from storage.pages import page_of

routes = router("/api", tag="models")

ModelName = Annotated[str, Path(pattern=r"^[\w.:-]{1,100}$")]


@routes.put("/models/{name}", status_code=204)
async def save_model(name: ModelName, body: ModelSpec, engine: Platform) -> None:
    """Its key is stored encrypted and never shown again. Left out, the stored one is kept."""
    before = (await models.specs(engine.services.db, engine.services.cipher)).get(name)
    if before and before.api_key.get_secret_value() and "api_key" not in body.model_fields_set:
        if endpoint_of(body) != endpoint_of(before):
            raise Invalid("api_key: give it again, since a stored key is never sent to another address")
        body = body.model_copy(update={"api_key": before.api_key})
    await asyncio.to_thread(engine.services.gateway.warm, [body])  # Refuses a URL or key that cannot work.
    await models.save(engine.services.db, engine.services.cipher, name, body)


@routes.get("/models")
async def list_models(paging: Page, engine: Platform) -> Row:
    return await models.listed(engine.services.db, paging)


@routes.delete("/models/{name}", status_code=204)
async def remove_model(name: ModelName, engine: Platform) -> None:
    await models.remove(engine.services.db, name)


@routes.post("/model-tests")
async def try_model(body: ModelSpec, _engine: Platform) -> Check:
    """Ask a model one short question, without saving it."""
    return await model_check(body.model, body)


@routes.post("/models/{name}/test")
async def try_saved_model(name: ModelName, engine: Platform) -> Check:
    if (spec := (await models.specs(engine.services.db, engine.services.cipher)).get(name)) is None:
        raise NotFound("no such model")
    return await model_check(name, spec)


@routes.get("/scenes")
async def list_scenes(paging: Page, engine: PlatformOrManager) -> Row:
    """Each scene's models by tier, in the order in which they are tried. Empty chains mean rules only."""
    services = engine.services
    chains = await load_chains(services.db, services.cipher, services.default_model)
    items = [
        {"scene": scene} | {tier: [spec.model for spec in chains[scene, tier]] for tier in get_args(Tier)}
        for scene in get_args(Scene)
    ]
    return page_of(items, paging)


@routes.get("/scene-chains")
async def get_chains(engine: Platform) -> dict[Scene, SceneChains]:
    """The chains that have been set, by the models' own names."""
    return await models.chains(engine.services.db)


@routes.put("/scenes/{scene}", status_code=204)
async def set_scene(scene: Scene, body: SceneChains, engine: Platform) -> None:
    await models.set_chains(engine.services.db, scene, body)


@routes.delete("/scenes/{scene}", status_code=204)
async def reset_scene(scene: Scene, engine: Platform) -> None:
    """Go back to the model named by LOBSTER_MODEL, if there is one."""
    await models.clear_chains(engine.services.db, scene)
