"""Hashing and checking passwords, with a limit on wrong ones."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError
from pydantic import SecretStr

from domain.errors import Overloaded
from storage import sessions
from storage.database import Database, Row

TRIES_PER_ACCOUNT = 10
TRIES_PER_ADDRESS = 100

# Argon2id with 19 MiB, two at a time, so that a rush of sign-ins takes neither the memory nor the event loop.
_HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
_THREADS = ThreadPoolExecutor(2, "passwords")


async def hashed(password: SecretStr) -> str:
    return await asyncio.get_running_loop().run_in_executor(_THREADS, _HASHER.hash, password.get_secret_value())


async def verified(db: Database, tenant: str | None, username: str, password: SecretStr, address: str) -> Row | None:
    """The account, if this is its password. One that does not exist takes as long, and is limited alike."""
    by_address, by_account = sessions.counter(address), sessions.counter(tenant, username)
    for counter, most in ((by_address, TRIES_PER_ADDRESS), (by_account, TRIES_PER_ACCOUNT)):
        if await sessions.spend_try(db, counter) > most:
            raise Overloaded(f"too many wrong passwords; try again in {sessions.TRY_WINDOW.seconds // 60} minutes")
    if (account := await sessions.account(db, tenant, username)) is None:
        await hashed(password)
        return None
    try:
        await asyncio.get_running_loop().run_in_executor(
            _THREADS, _HASHER.verify, account["password_hash"], password.get_secret_value()
        )
    except VerifyMismatchError:
        return None
    await db.write(sessions.try_returned(by_address), sessions.tries_cleared(by_account))
    return account
