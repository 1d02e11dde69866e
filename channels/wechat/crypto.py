"""The signature and cipher of WeChat's callbacks, and the XML inside them."""

import base64
import hashlib
import re

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from cryptography.hazmat.primitives.padding import PKCS7
from defusedxml import ElementTree

from domain.errors import Invalid, Unauthorized

_CIPHERTEXT = re.compile(rb"<Encrypt>\s*(?:<!\[CDATA\[)?([A-Za-z0-9+/=]+)")
# WeChat passes on whatever a customer pastes, though XML forbids these.
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def signature(*values: str) -> str:
    return hashlib.sha1("".join(sorted(values)).encode(errors="replace")).hexdigest()


def ciphertext(envelope: bytes) -> str:
    """Found without an XML parser, which should see nothing that is not yet verified."""
    if match := _CIPHERTEXT.search(envelope):
        return match[1].decode()
    raise Unauthorized("The webhook is not encrypted. An Official Account must be in safe mode")


def decrypt(text: str, aes_key: str, receiver: str) -> bytes:
    key = base64.b64decode(aes_key + "=")
    decryptor = Cipher(algorithms.AES(key), modes.CBC(key[:16])).decryptor()
    unpadder = PKCS7(256).unpadder()  # WeChat pads to 32 bytes, not to AES's 16.
    try:
        padded = decryptor.update(base64.b64decode(text, validate=True)) + decryptor.finalize()
        plain = unpadder.update(padded) + unpadder.finalize()
    except ValueError:
        raise Unauthorized("The webhook cannot be decrypted. Check the EncodingAESKey") from None
    end = 20 + int.from_bytes(plain[16:20])
    if plain[end:] != receiver.encode():
        raise Unauthorized("The webhook is for another CorpID or AppID")
    return plain[20:end]


def fields(xml: bytes) -> dict[str, str]:
    try:
        root = ElementTree.fromstring(_NOT_XML.sub("", xml.decode(errors="replace")), forbid_dtd=True)
    except (ElementTree.ParseError, ValueError):
        raise Invalid("The webhook's message is not plain, well-formed XML") from None
    return {child.tag: child.text or "" for child in root}
