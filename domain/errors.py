"""Errors whose message names the cause and is fit to show to the caller."""


class LobsterError(Exception):
    """Something the caller can understand and mend."""


class Invalid(LobsterError):
    """The input is malformed or over a limit."""


class TooLarge(Invalid):
    """The whole request or file is over its limit."""


class Unauthorized(LobsterError):
    """The key is missing or unknown."""


class Forbidden(LobsterError):
    """The caller's role does not allow this."""


class NotFound(LobsterError):
    """No such object is visible to the caller."""


class Conflict(LobsterError):
    """The request contradicts what is stored."""


class Overloaded(LobsterError):
    """A rate or queue limit was reached. Nothing was stored."""


class Unavailable(LobsterError):
    """The database cannot be started or reached."""


class RunFailed(LobsterError):
    """The run could not even be handed off."""
