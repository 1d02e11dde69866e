from evals.doubles.base import Double


class WebDouble(Double):
    """There is no platform, and no webhook. The widget is tested in a browser, in tests/web."""

    type = "web"
    features = frozenset({"notices"})

    @property
    def config(self):
        return {"secret": "0123456789abcdef" * 2}


DOUBLE = WebDouble
