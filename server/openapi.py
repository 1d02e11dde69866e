"""`python -m server.openapi` prints the API's description, from which the console's client is generated."""

import sys
import warnings

import orjson
from fastapi import APIRouter

from domain.discovery import modules_in
from server import api
from server.app import routed


def _show_all() -> None:
    """With `--all`, the fuzzer also learns of what only browsers and platforms call."""
    for module in modules_in(api):
        routes = getattr(module, "routes", APIRouter())
        for each in (routes, *routes.routes):
            each.include_in_schema = True


if __name__ == "__main__":
    if "--all" in sys.argv:
        warnings.filterwarnings("ignore", "Duplicate Operation ID")  # A webhook's GET and POST are one function.
        _show_all()
    sys.stdout.buffer.write(orjson.dumps(routed().openapi()))
