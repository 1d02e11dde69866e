import pytest

from server.settings import Settings


@pytest.mark.parametrize(
    ("given", "key"),
    [
        ({}, "chat"),
        ({"embedding_base_url": "https://chat.example:8443/v2"}, "chat"),
        ({"embedding_base_url": "https://other.example/v1"}, ""),
        ({"embedding_base_url": "https://other.example/v1", "embedding_api_key": "own"}, "own"),
        ({"embedding_base_url": "https://other.example/v1", "model": None}, "chat"),
    ],
)
def test_the_chat_models_key_goes_to_no_other_host(given, key):
    chat = {"model": "m", "OPENAI_BASE_URL": "https://chat.example/v1", "OPENAI_API_KEY": "chat"}
    assert Settings(_env_file=None, embedding_model="e", **chat | given).embedder().api_key.get_secret_value() == key
