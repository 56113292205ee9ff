"""Against a server on loopback."""

import hashlib
import io
import tarfile
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import panlex_mwe as pm
from panlex_mwe import downloads
from tests.faults import run_until, run_with_full_disk
from tests.golds import judge

BODY = bytes(range(256)) * 1000
MIRRORED = b"id\tlangvar\ttxt\ttxt_degr\tmeaning\tlangvar_uid\n"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        if self.path not in server.files:
            return self.send_error(404)
        asked = self.headers["Range"] if server.ranges else None
        start = int(asked[6:-1]) if asked else 0
        body = server.files[self.path][start:]
        server.starts.append(start)
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: server.cuts.pop(0)] if server.cuts else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.files, server.cuts, server.starts, server.ranges = {"/panlex": BODY}, [], [], True
    server.url = f"http://127.0.0.1:{server.server_port}"
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(downloads, "MIRROR", server.url)
    for name, remote in downloads.CATALOGUE.items():
        ours = downloads.sha256_is(hashlib.sha256(BODY).hexdigest())
        check = remote.check if name == "mccarthy" else ours
        local = replace(remote, url=f"{server.url}/{name}", check=check)
        monkeypatch.setitem(downloads.CATALOGUE, name, local)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


def test_a_file_is_fetched_once(server, tmp_path):
    (path,) = pm.download("panlex", tmp_path)
    assert pm.download("panlex", tmp_path) == [path] == list(tmp_path.iterdir())
    assert (path.read_bytes(), server.starts) == (BODY, [0])


@pytest.mark.parametrize(("ranges", "starts"), [(True, [0, 999, 999]), (False, [0, 0, 0])])
def test_the_next_run_resumes(server, tmp_path, ranges, starts):
    server.cuts, server.ranges = [999, 0], ranges
    with pytest.raises(pm.PanlexError, match="broke"):
        pm.download("panlex", tmp_path)
    assert not list(tmp_path.glob("[!.]*"))
    assert pm.download("panlex", tmp_path)[0].read_bytes() == BODY
    assert server.starts == starts


def test_a_wrong_file_never_gets_the_name(server, cli, tmp_path):
    server.files["/panlex"] = b"<html>Gone</html>"
    ran = cli("download", "panlex", "--dir", tmp_path)
    ran.fails(1, "SHA-256", server.url, str(tmp_path), "make demo")
    assert not list(tmp_path.iterdir())


def test_one_missing_gold_set_does_not_stop_the_others(server, cli, tmp_path):
    packed, text = io.BytesIO(), judge((f"verb{n} up", 2) for n in range(111)).encode()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for number in (1, 2, 3):
            member = tarfile.TarInfo(f"../anywhere/Judge{number}")
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text))
    server.files |= {"/mccarthy": packed.getvalue(), "/pt-comp": BODY, "/compounds90": BODY}
    server.files |= {
        f"/{name}": BODY for name in ("fr-comp", "juhasz", "chip", "scd", "scientific")
    }
    cli("download", "gold", "--dir", tmp_path / "gold").fails(1, f"{server.url}/reddy")
    saved = sorted(path.name for path in tmp_path.rglob("*") if path.is_file())
    assert saved == [
        *("Judge1", "Judge2", "Judge3", "chip_dataset.csv", "compounds.csv", "compounds90.txt"),
        *("compounds_annotated.csv", "data_pt.tsv", "fr.unfiltered.csv", "scd.txt"),
    ]


def test_the_mirror_can_be_ingested(server, tmp_path, build):
    server.files["/eng.tsv"] = MIRRORED + b"1\t187\tdog\tdog\t7\teng-000\n"
    server.files["/fra.tsv"] = MIRRORED + b"2\t211\tchien\tchien\t7\tfra-000\n"
    pm.download("mirror", tmp_path, languages="English,fr")
    lexicon = build(dump=tmp_path / "panlex-meanings")
    assert lexicon.translate("dog")["translation"].to_list() == ["chien"]


@pytest.mark.parametrize("fault", ["SIGKILL", "SIGINT", "full disk"])
def test_after_a_fault_the_next_run_finishes(server, tmp_path, fault):
    body = server.files["/eng.tsv"] = MIRRORED + BODY
    command = ["download", "mirror", "--languages", "eng", "--url", server.url, "--dir", tmp_path]
    if fault == "full disk":
        run_with_full_disk(5000, *command)
    else:
        run_until("panlex_mwe.downloads.publish", fault, *command)
    assert not list(tmp_path.rglob("eng.tsv"))
    (path,) = pm.download("mirror", tmp_path, languages="eng")
    assert (path.read_bytes(), list(path.parent.iterdir())) == (body, [path])


@pytest.mark.parametrize("names", [["bannard"], ["everything"], ["mirror"]])
def test_what_cannot_be_downloaded(server, cli, names):
    cli("download", *names).fails(2)
