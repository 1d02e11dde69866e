"""The word lists that bind a tenant. Each is compiled once for each version, and shared by all whom it binds."""

import asyncio
from functools import partial

import orjson

from domain.words import ListName
from guards.words import Screen, WordList
from storage import words
from storage.cache import VersionedCache
from storage.database import Database, Row

Lists = VersionedCache[WordList]


async def screen_of(db: Database, in_force: list[Row], compiled: Lists) -> Screen:
    return Screen([await compiled.get(row["id"], row["version"], partial(_load, db, row)) for row in in_force])


async def _load(db: Database, row: Row) -> WordList:
    name: ListName = "tenant" if row["tenant_id"] else "industry" if row["industry"] else "platform"
    owner = db.scope(row["tenant_id"]) if row["tenant_id"] else db
    tables = [await words.as_json(owner, table, row["industry"]) for table in (words.WORDS, words.RULES)]
    return await asyncio.to_thread(lambda: WordList(name, *map(orjson.loads, tables)))
