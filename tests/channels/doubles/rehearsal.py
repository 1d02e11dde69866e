from evals.doubles.bridge import BridgeDouble


class RehearsalDouble(BridgeDouble):
    """The test channel calls nothing, so this only makes its webhooks."""

    type = "test"
    features = frozenset({"webhooks", "signed_body", "timestamps", "stickers", "staff", "echoes"})

    @property
    def config(self):
        return {"secret": self.secret}


DOUBLE = RehearsalDouble
