"""`python -m server.openapi` prints the API's description, from which the console's client is generated."""

import sys

import orjson

from server.app import routed

if __name__ == "__main__":
    sys.stdout.buffer.write(orjson.dumps(routed().openapi()))
