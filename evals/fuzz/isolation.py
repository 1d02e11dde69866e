"""Keeping generated requests from reaching anything real: a network of our own, and every address set to a mock."""

import fcntl
import os
import re
import shutil
import socket
import struct
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle
from pathlib import Path
from threading import Thread
from typing import Any

from channels.registry import channel_types

HOST = "127.0.0.1"

_LEFT = "FUZZ_LEFT_NETWORK"
_SET_FLAGS, _UP = 0x8914, 1
_ORIGIN = re.compile(r"(?i)(?:https?|wss?|ftp|file)://[^/\s\"<&]*")
_ANSWERS = ((200, b"{}"), (200, b"[]"), (500, b"down"), (200, b'{"errcode":0,"ok":true}'), (200, b"\xff"), (429, b""))
# Fields that name a provider's own host when they are left out.
_DEFAULTED = {
    "/api/models/": ["base_url"],
    "/api/model-tests": ["base_url"],
    "/api/weather": ["base_url"],
    "/api/payment-providers/wechat_pay": ["base_url", "authorize_url", "token_url"],
    "/api/payment-providers/alipay": ["base_url"],
}


def unshare() -> list[str] | None:
    """The command that runs another in a new network namespace, if this system allows one."""
    for options in (["--net"], ["--net", "--map-current-user", "--keep-caps"]):
        command = ["unshare", *options]
        if shutil.which("unshare") and subprocess.run([*command, "true"], capture_output=True).returncode == 0:
            return command
    return None


def enter() -> None:
    """Start this command again where there is only a loopback of its own, or not at all."""
    network = str(Path("/proc/self/ns/net").resolve().name)
    if os.environ.get(_LEFT, network) == network:
        if (command := unshare()) is None:
            sys.exit("The API is fuzzed only in a network namespace, which needs Linux and the right to `unshare`.")
        direct = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
        settings = direct | {_LEFT: network, "MALLOC_ARENA_MAX": "2"}
        os.execvpe(command[0], [*command, sys.executable, *sys.orig_argv[1:]], settings)
    with socket.socket() as control:
        fcntl.ioctl(control, _SET_FLAGS, struct.pack("16sH22x", b"lo", _UP))


def strays() -> int:
    """How often something here has tried an address that is not loopback, or a name server."""
    rows = [line.split() for line in Path("/proc/net/snmp").read_text().splitlines()]
    counts = {
        name: count
        for names, row in zip(rows[::2], rows[1::2], strict=True)
        for name, count in zip(names, row, strict=True)
    }
    return int(counts["OutNoRoutes"]) + int(counts["NoPorts"])


class _Outside(BaseHTTPRequestHandler):
    timeout = 0.2
    answers = cycle(_ANSWERS)

    def answer(self) -> None:
        self.rfile.read(int(self.headers.get("content-length", 0)))
        status, body = next(self.answers)
        self.send_response(status)
        self.send_header("content-length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = answer

    def handle(self) -> None:
        with suppress(OSError):
            super().handle()

    def log_message(self, *_: Any) -> None:
        pass


@contextmanager
def outside() -> Iterator[int]:
    """The port of a mock that stands for every outside system, and answers none of them properly."""
    with ThreadingHTTPServer((HOST, 0), _Outside) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()


def pinned(value: Any, port: int, name: str = "") -> Any:
    """With every address in it, and every field that holds one, set to the mock."""
    origin = f"http://{HOST}:{port}"
    if re.search(r"(^|_)url$|^webhook$|^MediaUrl", name):
        return pinned(value, port) if isinstance(value, str) and _ORIGIN.match(value) else origin
    if name.endswith(("_host", "_port")):
        return HOST if name.endswith("_host") else port
    match value:
        case str():
            return _ORIGIN.sub(origin + "/", value).replace(f"{origin}//", f"{origin}/")
        case list():
            return [pinned(item, port) for item in value]
        case dict():
            return {key: pinned(item, port, str(key)) for key, item in value.items()}
    return value


def pinned_body(path: str, body: Any, port: int) -> Any:
    """As `pinned`, and with no address left to its default."""
    if isinstance(body, dict):
        kind = str(body.get("type")).strip().lower()
        names = [name for start, names in _DEFAULTED.items() if path.startswith(start) for name in names]
        body = dict.fromkeys(["base_url"] if kind in ("wecom_robot", "wecom_app") else names) | body
        if path == "/api/channels" and kind in channel_types() and isinstance(config := body.get("config", {}), dict):
            fields = channel_types()[kind].config.model_fields
            body["config"] = dict.fromkeys(name for name in fields if name.endswith(("_url", "_port"))) | config
    return pinned(body, port)
