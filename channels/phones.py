"""A contact's phone number, as an SMS gateway takes it."""

import re
import unicodedata

from channels.errors import Failure


def dialled(written: str) -> str:
    """One number: digits, after a plus if it had one. A gateway would read a list as many recipients."""
    number = re.sub(r"[\s().-]", "", unicodedata.normalize("NFKC", written).replace("(0)", ""))
    if not re.fullmatch(r"\+?[0-9]{5,17}", number):
        raise Failure("refused", "The recipient is not one phone number")
    return number
