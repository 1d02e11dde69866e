"""Every process on a database must encrypt with the same key, even before any secret is stored."""

from cryptography.fernet import Fernet, InvalidToken
from psycopg.errors import UndefinedTable

from domain.errors import Invalid
from storage.database import Database
from storage.migrate import connection_to
from storage.models import cipher_from

WRONG_KEY = (
    "LOBSTER_SECRET_KEY is not the key that this database's secrets are stored with. Give it the value that "
    "the first server has: its own LOBSTER_SECRET_KEY, or the text of secret.key in its data folder."
)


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
        raise Invalid(WRONG_KEY) from None


def is_key_of(url: str, secret: str | None) -> bool:
    """Before any process has started on the database, any key is, and so is none."""
    try:
        with connection_to(url) as connection:
            for (token,) in connection.execute("SELECT token FROM secret_check"):
                cipher_from(secret or "").decrypt(token)
    except UndefinedTable:
        return True
    except InvalidToken:
        return False
    return True
