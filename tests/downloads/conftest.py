"""A server on loopback that stands in for every publisher, and misbehaves as it is told to."""

import hashlib
import threading
from dataclasses import dataclass, field, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

import pytest

from panlex_mwe.downloads import catalogue, freedict, mirror, retries, wiktionary
from panlex_mwe.downloads.remote import Checksum

BODY = bytes(range(256)) * 1000


@dataclass
class Fault:
    """What goes wrong with one reply."""

    status: int | None = None
    headers: dict = field(default_factory=dict)
    cut: int | None = None
    silent: bool = False
    ignores_range: bool = False


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        server = self.server
        server.asked.append(self.path)
        fault = server.faults.pop(0) if server.faults else Fault()
        body = server.files.get(unquote(urlsplit(self.path).path))
        if fault.silent:
            return self.rfile.read()  # This returns when the client gives up.
        if fault.status or body is None:
            return self.reply(fault.status or 404, fault.headers | {"Content-Length": 0})
        headers = {server.validator: f'"{hashlib.sha256(body).hexdigest()}"'}
        version = headers[server.validator] if server.validator != "X-None" else None
        current = not server.if_range or self.headers["If-Range"] in (None, version)
        ranged = self.headers["Range"] and current and server.ranges and not fault.ignores_range
        start = int(self.headers["Range"][6:-1]) if ranged else 0
        server.starts.append(start)
        if ranged and start >= len(body):
            return self.reply(416, {"Content-Range": f"bytes */{len(body)}", "Content-Length": 0})
        if ranged:
            headers["Content-Range"] = f"bytes {start}-{len(body) - 1}/{len(body)}"
        sent = body[start:][: fault.cut]
        if server.framing == "length":
            headers["Content-Length"] = len(body) - start
        elif server.framing == "chunks":
            headers["Transfer-Encoding"] = "chunked"
            sent = b"%x\r\n%s\r\n" % (len(sent), sent) + b"0\r\n\r\n" * (fault.cut is None)
        self.reply(206 if ranged else 200, headers, sent)

    def reply(self, status, headers, body=b""):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    body = BODY
    ranges = if_range = True
    validator, framing = "ETag", "length"

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files = {"/panlex": BODY, "/wordnet": BODY}
        self.faults, self.asked, self.starts, self.waits = [], [], [], []

    def fail(self, times=1, **fault):
        self.faults += [Fault(**fault)] * times

    def handle_error(self, *_):
        """A client may hang up in the middle of a reply."""


@pytest.fixture
def server(monkeypatch):
    """Every address leads to it. Waits are recorded in `waits`, and take no time."""
    server = Server()
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(retries, "sleep", server.waits.append)
    for module in (mirror, wiktionary):
        monkeypatch.setattr(module, "URL", server.url + urlsplit(module.URL).path)
    monkeypatch.setattr(freedict, "URL", f"{server.url}/index.json")
    for name, remote in catalogue.CATALOGUE.items():
        ours = Checksum("sha256", hashlib.sha256(BODY).hexdigest())
        check = remote.check if name == "mccarthy" else ours
        local = replace(remote, url=f"{server.url}/{name}", check=check)
        monkeypatch.setitem(catalogue.CATALOGUE, name, local)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()
