"""The far side of a signed bridge, in a terminal: type as a customer, and see Lobster's replies.

BRIDGE_SECRET=whsec_... python examples/bridge.py WEBHOOK_URL

The channel's callback_url is http://127.0.0.1:8790, unless --port says otherwise.
"""

import argparse
import json
import os
import sys
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from urllib.error import HTTPError
from urllib.request import Request, urlopen
from uuid import uuid4

from standardwebhooks import Webhook, WebhookVerificationError


def say(signer: Webhook, url: str, contact_id: str, text: str) -> None:
    id, now = str(uuid4()), datetime.now(UTC)
    body = json.dumps({"id": id, "contact_id": contact_id, "text": text})
    headers = {
        "content-type": "application/json",
        "webhook-id": id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": signer.sign(id, now, body),
    }
    try:
        urlopen(Request(url, body.encode(), headers), timeout=10).close()
    except HTTPError as error:
        print(f"Lobster answered {error.code}: {error.read().decode()}", file=sys.stderr)
    except OSError as error:
        print(f"Lobster cannot be reached: {error}", file=sys.stderr)


def listen(signer: Webhook, port: int) -> HTTPServer:
    # A retry has the same id. A real bridge keeps these in its database.
    seen: set[str] = set()

    class Replies(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            body = self.rfile.read(int(self.headers.get("content-length", 0)))
            try:
                message = signer.verify(body, dict(self.headers))
            except WebhookVerificationError:
                return self.send_error(401)
            if message.get("type") != "ping" and message["id"] not in seen:
                seen.add(message["id"])
                print(f"Lobster to {message['contact_id']}: {message['text']}", flush=True)
            self.send_response(204)
            return self.end_headers()

        def log_request(self, *_: object) -> None:
            pass

    server = HTTPServer(("127.0.0.1", port), Replies)
    Thread(target=server.serve_forever, daemon=True).start()
    return server


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("webhook_url", help="Lobster's URL, followed by the channel's webhook_path")
    parser.add_argument("--port", type=int, default=8790)
    parser.add_argument("--contact", default="terminal", help="The customer's id")
    options = parser.parse_args()
    if not (secret := os.environ.get("BRIDGE_SECRET")):
        parser.error("set BRIDGE_SECRET to the channel's secret")
    signer = Webhook(secret)
    port = listen(signer, options.port).server_port
    print(f"Type a message; Ctrl-D ends. Replies are taken at http://127.0.0.1:{port}", flush=True)
    for line in sys.stdin:
        if line.strip():
            say(signer, options.webhook_url, options.contact, line.strip())


if __name__ == "__main__":
    main()
