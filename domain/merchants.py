"""A tenant's accounts with payment providers."""

from base64 import b64decode
from contextlib import suppress
from functools import lru_cache
from typing import Annotated, Literal

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.rsa import RSAPrivateKey, RSAPublicKey
from cryptography.x509 import load_pem_x509_certificate
from pydantic import AfterValidator, Field, SecretStr, StringConstraints

from domain.outside.base import Integration, Secret, Url

Method = Literal["qr", "h5", "jsapi"]
ProviderName = Literal["wechat_pay", "alipay"]

KEY_BITS = range(2048, 4097)


def _der(text: str) -> bytes:
    """WeChat Pay hands out keys as PEM, and Alipay as the Base64 alone."""
    return b64decode("".join(line for line in text.splitlines() if "-----" not in line))


# Loading a private key checks its primes, which takes longer than a whole payment.
@lru_cache(maxsize=256)
def private_key(text: str) -> RSAPrivateKey:
    with suppress(ValueError, TypeError, UnsupportedAlgorithm):
        key = serialization.load_der_private_key(_der(text), None)
        if isinstance(key, RSAPrivateKey) and key.key_size in KEY_BITS:
            return key
    raise ValueError("this is not an RSA private key of 2,048 to 4,096 bits, as PEM or Base64, with no password")


def public_key(text: str) -> RSAPublicKey:
    with suppress(ValueError, UnsupportedAlgorithm):
        if "BEGIN CERTIFICATE" in text:
            key: object = load_pem_x509_certificate(text.encode()).public_key()
        else:
            key = serialization.load_der_public_key(_der(text))
        if isinstance(key, RSAPublicKey) and key.key_size in KEY_BITS:
            return key
    raise ValueError("this is not an RSA public key or certificate of 2,048 to 4,096 bits")


def _private(secret: SecretStr) -> SecretStr:
    private_key(secret.get_secret_value())
    return secret


def _public(text: str) -> str:
    public_key(text)
    return text


def _aes_256(secret: SecretStr) -> SecretStr:
    if len(secret.get_secret_value().encode()) != 32:
        raise ValueError("an APIv3 key has exactly 32 characters")
    return secret


PrivateKey = Annotated[Secret, AfterValidator(_private)]
PublicKey = Annotated[str, StringConstraints(max_length=4000), AfterValidator(_public)]
Id = Annotated[str, StringConstraints(strip_whitespace=True, pattern=r"^[A-Za-z0-9_]+$", max_length=64)]


class WechatMerchant(Integration):
    KIND = "payment provider"

    mchid: Id
    appid: Id = Field(description="The Official Account that is bound to the merchant.")
    serial_no: Id = Field(description="Of the merchant's API certificate.")
    private_key: PrivateKey = Field(description="The text of apiclient_key.pem.")
    api_v3_key: Annotated[Secret, AfterValidator(_aes_256)]
    public_keys: dict[Id, PublicKey] = Field(
        min_length=1,
        max_length=5,
        description="WeChat Pay's public key by its PUB_KEY_ID_…, or platform certificates by serial number.",
    )
    app_secret: Secret | None = Field(None, description="The Official Account's. JSAPI is offered only with it.")
    methods: tuple[Method, ...] = Field(("qr", "h5", "jsapi"), max_length=3, description="Those that are approved.")
    base_url: Url = "https://api.mch.weixin.qq.com"
    authorize_url: Url = "https://open.weixin.qq.com/connect/oauth2/authorize"
    token_url: Url = "https://api.weixin.qq.com/sns/oauth2/access_token"


class AlipayMerchant(Integration):
    KIND = "payment provider"

    app_id: Id
    seller_id: Id = Field(description="The merchant's PID, which starts with 2088.")
    private_key: PrivateKey = Field(description="The application's.")
    public_key: PublicKey = Field(description="Alipay's, not the application's.")
    methods: tuple[Literal["qr", "h5"], ...] = Field(("qr", "h5"), max_length=2, description="Those that are approved.")
    base_url: Url = "https://openapi.alipay.com/gateway.do"
