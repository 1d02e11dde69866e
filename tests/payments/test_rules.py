"""Published vectors, keys as the providers hand them out, and the arithmetic of refunds."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from decimal import Decimal

import pytest
from cryptography import x509
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.errors import Conflict, Invalid, Unauthorized
from domain.ledger import Ledger
from domain.merchants import AlipayMerchant, WechatMerchant, private_key
from evals.doubles import payments as doubles
from evals.doubles.alipay import Alipay as AlipayDouble
from evals.doubles.payments import Trade, bare, key, private_pem
from evals.doubles.wechat_pay import Wechat as WechatDouble
from tools.payments.alipay import Alipay
from tools.payments.wechat import WechatPay, decrypted

NOW = datetime(2027, 3, 1, tzinfo=UTC)
PAID = Trade("L1", 10010, "native", {"subject": "茶"}, "", NOW, "paid")
quick = settings(derandomize=True, deadline=None, max_examples=60)


def pair(double, provider, merchant, **changes):
    platform = double(lambda: NOW)
    platform.url = "http://127.0.0.1"
    return platform, provider(merchant(**platform.settings(**changes)), (), lambda: NOW)


def test_wechats_published_vector_decrypts():
    resource = {
        "nonce": "wCq51qZv4Yfg",
        "associated_data": "Dl56FrqWQJF1t9LtC3vEUsniZKvbqdR8",
        "ciphertext": "FsdXzxryWfKwvLJKf8LG/ToRPTRh8RN9wROC",
    }
    assert decrypted("testAPIv3Key0000", resource) == b"Hello World"


def test_wechat_takes_its_public_key_and_a_platform_certificate_and_fails_its_probe():
    name, old = x509.Name.from_rfc4514_string("CN=platform"), key("merchant")
    builder = x509.CertificateBuilder(name, name, old.public_key(), 0xAB12, NOW, NOW + timedelta(days=9))
    keys = {WechatDouble.KEY_ID: doubles.public_pem("platform")}
    keys["ab12"] = builder.sign(old, SHA256()).public_bytes(Encoding.PEM).decode()
    platform, provider = pair(WechatDouble, WechatPay, WechatMerchant, public_keys=keys)
    for signing in ({}, {"signer": "merchant", "serial": "AB12"}):
        assert provider.read(*platform.notification(PAID, **signing)).amount == Decimal("100.10")
    headers, body = platform.notification(PAID)
    for name, value in (("Signature", f"WECHATPAY/SIGNTEST/{headers['Wechatpay-Signature']}"), ("Serial", "AB12")):
        with pytest.raises(Unauthorized):
            provider.read(headers | {f"Wechatpay-{name}": value}, body)


def test_a_private_key_is_read_in_each_form_that_the_providers_tools_write():
    pkcs1 = key("merchant").private_bytes(Encoding.PEM, PrivateFormat.TraditionalOpenSSL, NoEncryption()).decode()
    for text in (bare(pkcs1), private_pem("merchant").replace("\n", "\r\n")):
        assert private_key(text).private_numbers() == key("merchant").private_numbers()


@quick
@given(st.binary(max_size=80) | st.text(max_size=40).map(lambda text: text.encode()), st.integers(0, 900))
def test_no_change_to_a_notification_changes_what_is_read_from_it(junk, at):
    for platform, provider in (
        pair(WechatDouble, WechatPay, WechatMerchant),
        pair(AlipayDouble, Alipay, AlipayMerchant),
    ):
        headers, body = platform.notification(PAID)
        receipt = provider.read(headers, body)
        with suppress(Unauthorized, Invalid):
            assert provider.read(headers, body[:at] + junk + body[at:]) == receipt


CENTS = st.integers(1, 5000).map(lambda cents: Decimal(cents) / 100)


@quick
@given(CENTS, CENTS, CENTS, st.lists(st.tuples(CENTS, st.sampled_from(["done", "pending", "failed"])), max_size=12))
def test_no_run_of_refunds_takes_more_from_a_payment_than_it_brought(deposit, balance, surplus, requests):
    trades = [
        {"id": "A", "status": "paid", "part": "balance", "amount": balance},
        {"id": "B", "status": "surplus", "part": "balance", "amount": surplus},
        {"id": "C", "status": "closed", "part": "deposit", "amount": deposit},
    ]
    ledger = Ledger({"deposit": str(deposit), "balance": str(balance)}, trades, refunds := [])
    for amount, status in requests:
        with suppress(Conflict):
            shares = ledger.shares(amount)
            assert (sum(shares.values()), min(shares.values()) > 0) == (amount, True)
            refunds += [{"payment": name, "amount": share, "status": status} for name, share in shares.items()]
    for name, paid in {"A": balance, "B": surplus, "deposit": deposit}.items():
        assert sum(r["amount"] for r in refunds if r["payment"] == name and r["status"] != "failed") <= paid
