"""Every process on a database must encrypt with the same key, even before any secret is stored."""

from cryptography.fernet import Fernet, InvalidToken

from domain.errors import Invalid
from storage.database import Database


async def require_same_key(db: Database, cipher: Fernet) -> None:
    """The first process to start decides which key that is."""
    (row,) = await db.all(
        """INSERT INTO secret_check (token) VALUES (%(token)s)
           ON CONFLICT (single) DO UPDATE SET token = secret_check.token RETURNING token""",
        token=cipher.encrypt(b"lobster"),
    )
    try:
        cipher.decrypt(row["token"])
    except InvalidToken:
        raise Invalid(
            "LOBSTER_SECRET_KEY is not the key that this database's secrets are stored with. Give it the value that "
            "the first server has: its own LOBSTER_SECRET_KEY, or the text of secret.key in its data folder."
        ) from None
