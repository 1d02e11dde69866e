"""The vendors' published signatures. WeChat's are in test_wechat_crypto.py."""

import pytest

from channels.base import Webhook
from channels.platforms import aliyun_sms, twilio


@pytest.mark.parametrize("kind", ["line"])
async def test_lines_example_is_accepted(line):
    body = b'{"destination":"U8e742f61d673b39c7fff3cecb7536ef0","events":[]}'
    request = Webhook("POST", "", {"x-line-signature": "GhRKmvmHys4Pi8DxkF4+EayaH0OqtJtaZxgTD9fMDLs="}, body)
    assert line.another(channel_secret="8c570fa6dd201bb328f1c1eac23a96d8").receive(request).events == []


def test_aliyuns_example_matches():
    parameters = {
        "Version": "2017-05-25",
        "AccessKeyId": "testId",
        "Action": "SendSms",
        "Format": "XML",
        "OutId": "123",
        "PhoneNumbers": "15300000001",
        "RegionId": "cn-hangzhou",
        "SignName": "阿里云短信测试专用",
        "SignatureMethod": "HMAC-SHA1",
        "SignatureNonce": "45e25e9b-0a6f-4070-8c85-2956eda1b466",
        "SignatureVersion": "1.0",
        "TemplateCode": "SMS_71390007",
        "TemplateParam": '{"customer":"test"}',
        "Timestamp": "2017-07-12T02:42:19Z",
    }
    assert aliyun_sms.signature(parameters, "testSecret") == "zJDF+Lrzhj/ThnlvIToysFRq6t4="


def test_twilios_example_matches():
    form = {"To": "+18005551212", "From": "+14158675309", "Caller": "+14158675309", "Digits": "1234"}
    pairs = [*form.items(), ("CallSid", "CA1234567890ABCDE")]
    signed = twilio.signature("https://mycompany.com/myapp.php?foo=1&bar=2", pairs, "12345")
    assert signed == "RSOYDt4T1cUTdK1PDd93/VVr8B8="
