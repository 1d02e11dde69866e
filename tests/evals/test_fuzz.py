"""A quick run of each fuzzer, and that they would notice a fault."""

import re
import signal
import subprocess
import sys

import pytest

from channels.registry import channel_type
from domain.merchants import WechatMerchant
from evals.fuzz import isolation, parsers
from evals.fuzz.platforms import samples
from evals.fuzz.targets import Target


def fuzz(*arguments):
    done = subprocess.run([sys.executable, "-m", "evals.fuzz", *arguments], capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr[-3000:]
    return done.stdout


def test_a_few_operations_take_generated_requests_with_real_ids():
    if not isolation.unshare():
        pytest.skip("this system gives no network namespace")
    output = fuzz(
        "api", "--examples", "2", "--only", "/api/todos|GET /api/settings$|POST /webhooks|POST /chat/.*/messages"
    )
    assert "6 operations, of which 6 accepted a request" in output


def test_every_parser_reads_its_samples_and_some_changed_ones():
    count, inputs = re.search(r"(\d+) parsers, (\d+) inputs, 0 findings", fuzz("parsers", "--inputs", "10")).groups()
    assert int(inputs) >= 10 * int(count) > 0


def test_an_error_or_a_hang_is_a_finding_and_a_refusal_is_not(monkeypatch):
    monkeypatch.setattr(parsers, "HANG_SECONDS", 0.05)
    report, before = parsers.Report(), signal.signal(signal.SIGPROF, parsers._hung)
    try:
        report.timed(Target("refuses", int, [], (ValueError,)), "x")
        report.timed(Target("fails", int, []), "x")
        report.timed(Target("hangs", re.compile("(a+)+$").match, []), "a" * 60 + "!")
    finally:
        signal.signal(signal.SIGPROF, before)
    assert sorted(finding.split(" at ")[0] for finding in report.findings) == ["fails: ValueError", "hangs: _Hung"]


def test_no_channel_or_provider_keeps_a_default_address_or_one_that_was_generated():
    for kind, sample in samples("platforms")["channels"].items():
        body = isolation.pinned_body("/api/channels", {"type": kind, "config": sample["config"]}, 9)
        config = channel_type(kind).configured(body["config"])
        assert set(config.hosts) <= {isolation.HOST}, kind
    config = samples("platforms")["payments"]["wechat_pay"]["config"]
    merchant = WechatMerchant(**isolation.pinned_body("/api/payment-providers/wechat_pay", config, 9))
    assert {merchant.base_url, merchant.authorize_url, merchant.token_url} == {"http://127.0.0.1:9"}
    nested = {"webhook": "elsewhere", "a": [{"smtp_host": "h", "text": "see https://shop.invalid/a"}]}
    mock = {"webhook": "http://127.0.0.1:9", "a": [{"smtp_host": "127.0.0.1", "text": "see http://127.0.0.1:9/a"}]}
    assert isolation.pinned(nested, 9) == mock
