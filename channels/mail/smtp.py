"""Handing one mail to an SMTP server."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

from aiosmtplib import SMTP, SMTPException, SMTPResponseException

from channels.errors import RATE_SECONDS, Failure
from channels.mail.servers import Server, broken, trusting

QUIT_SECONDS = 1


@asynccontextmanager
async def signed_in(server: Server, domain: str, *, starttls: bool) -> AsyncIterator[SMTP]:
    """The password goes only over TLS. A server that offers no STARTTLS is left."""
    connection = await server.connected()
    client = SMTP(
        hostname=server.host,
        sock=connection,
        local_hostname=domain,
        use_tls=not starttls,
        start_tls=starttls,
        tls_context=trusting(server.ca_certificate),
        timeout=server.seconds,
    )
    try:
        with _step("the connection"):
            await client.connect()
        with _step("the user name or password"):
            await client.login(server.username, server.password)
        yield client
        with suppress(SMTPException, OSError):
            await client.quit(timeout=QUIT_SECONDS)
    finally:
        client.close()


async def submit(client: SMTP, sender: str, recipient: str, mail: bytes) -> None:
    with _step("the sender"):
        await client.mail(sender)
    with _step("the recipient"):
        await client.rcpt(recipient)
    with _step("the mail", may_have_arrived=True):
        await client.data(mail)


@contextmanager
def _step(what: str, *, may_have_arrived: bool = False) -> Iterator[None]:
    try:
        yield
    except (SMTPException, OSError) as error:
        if isinstance(error, SMTPResponseException) and error.code >= 500:
            raise Failure("refused", f"The SMTP server refused {what} (error {error.code})") from None
        if isinstance(error, SMTPResponseException) and error.code >= 400:
            raise Failure("retry", f"The SMTP server put off {what} (error {error.code})", delay=RATE_SECONDS) from None
        if isinstance(error, OSError | SMTPResponseException):
            raise broken(error, may_have_arrived=may_have_arrived) from None
        raise Failure("refused", "The SMTP server offers no STARTTLS, or no way to sign in with a password") from None
