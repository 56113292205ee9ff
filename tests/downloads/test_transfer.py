"""One file, from a server that refuses, stalls, cuts its replies and changes the file."""

import gzip
import random
import socket
import time
import urllib.request
from email.utils import formatdate

import pytest

import panlex_mwe as pm
from panlex_mwe.downloads import attempt, retries
from tests.faults import run_until, run_with_full_disk

MIRRORED = b"id\tlangvar\ttxt\ttxt_degr\tmeaning\tlangvar_uid\n"
ROW = b"1\t187\tdog\tdog\t7\teng-000\n"
EDITION = "/dictionary/raw-wiktextract-data.jsonl.gz"


def edition(seed):
    """The same seed gives the same bytes, since the header holds no time."""
    line = b'{"word": "%s"}\n' % random.Random(seed).randbytes(5000).hex().encode()
    return gzip.compress(line, mtime=0)


def visible(folder):
    return [path for path in folder.rglob("*") if path.is_file() and ".partial" not in str(path)]


def fetch_dump(folder):
    return pm.download("panlex", folder)[0].read_bytes()


def fetch_english(server, folder):
    return pm.download("mirror", folder, languages="eng", url=server.url)[0].read_bytes()


def test_a_file_is_fetched_once(server, tmp_path):
    (path,) = pm.download("panlex", tmp_path)
    assert pm.download("panlex", tmp_path) == [path] == list(tmp_path.iterdir())
    assert (path.read_bytes(), server.starts) == (server.body, [0])


def test_a_busy_server_gets_longer_and_longer_waits(server, tmp_path):
    for status in (429, 503, 504):
        server.fail(status=status)
    assert fetch_dump(tmp_path) == server.body
    assert server.waits == [1, 2, 4]


def test_retry_after_is_honoured(server, cli, tmp_path):
    server.fail(status=429, headers={"Retry-After": 90})
    server.fail(status=503, headers={"Retry-After": formatdate(time.time() + 3000, usegmt=True)})
    server.fail(status=503, headers={"Retry-After": "soon"})
    ran = cli("download", "panlex", "--dir", tmp_path)
    assert ran.status == 0
    assert server.waits == [90, pytest.approx(3000, abs=600), 4]
    assert "429 Too Many Requests; trying again in 90 s" in ran.err


def test_a_wait_of_hours_is_left_to_the_user(server, cli, tmp_path):
    server.fail(status=429, headers={"Retry-After": 7200})
    cli("download", "panlex", "--dir", tmp_path).fails(1, "120 minutes", "again to resume")
    assert server.waits == []


def test_a_server_that_sends_nothing_is_asked_again(server, tmp_path, monkeypatch):
    monkeypatch.setattr(attempt, "TIMEOUT_SECONDS", 0.2)
    server.fail(silent=True)
    assert fetch_dump(tmp_path) == server.body


def test_a_missing_file_is_not_asked_for_again(server, cli, tmp_path):
    server.files.clear()
    cli("download", "panlex", "--dir", tmp_path).fails(1, "404")
    assert (server.asked, list(tmp_path.iterdir())) == (["/panlex"], [])


def test_with_no_network_it_fails_at_once(server, cli, tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{closed.getsockname()[1]}/dump"
        cli("download", "panlex", "--url", url, "--dir", tmp_path).fails(1, "refused", "resume")
    assert server.waits == []


@pytest.mark.parametrize("framing", ["length", "chunks", "none"])
def test_any_number_of_cuts_with_headway(server, tmp_path, framing):
    server.framing = framing
    for _ in range(40):
        server.fail(cut=1000)
        server.fail(status=503)
    assert fetch_dump(tmp_path) == server.body
    assert server.starts == list(range(0, 41_000, 1000))


@pytest.mark.parametrize("cuts", [range(1000, 41_000, 1000), [5000] * 20, range(20_000, 0, -1000)])
def test_cuts_by_a_server_that_ignores_range(server, tmp_path, cuts):
    server.ranges = False
    for cut in cuts:
        server.fail(cut=cut)
    assert fetch_dump(tmp_path) == server.body


def test_one_ignored_range_loses_nothing(server, tmp_path):
    server.fail(cut=9000)
    server.fail(cut=10, ignores_range=True)
    assert fetch_dump(tmp_path) == server.body
    assert server.starts == [0, 0, 9000]


@pytest.mark.parametrize(
    ("fault", "attempts"),
    [
        ({"status": 503}, retries.EMPTY_ATTEMPTS),
        ({"cut": 500, "ignores_range": True}, retries.STALLED_ATTEMPTS),
    ],
)
def test_without_headway_it_stops_and_the_next_run_resumes(server, tmp_path, fault, attempts):
    server.fail(cut=999)
    server.fail(attempts, **fault)
    with pytest.raises(pm.PanlexError, match="Run the same command again to resume"):
        pm.download("panlex", tmp_path)
    assert not visible(tmp_path)
    assert fetch_dump(tmp_path) == server.body
    assert server.starts[-1] == 999


@pytest.mark.parametrize("framing", ["length", "chunks", "none"])
@pytest.mark.parametrize("cuts", [0, 1])
def test_a_file_with_no_checksum_arrives_whole(server, tmp_path, framing, cuts):
    server.files["/eng.tsv"], server.framing = MIRRORED + ROW * 9, framing
    server.fail(cuts, cut=len(MIRRORED + ROW))
    assert fetch_english(server, tmp_path) == MIRRORED + ROW * 9


@pytest.mark.parametrize("framing", ["length", "chunks", "none"])
@pytest.mark.parametrize("name", ["mirror", "wiktionary"])
def test_a_cut_reply_never_gets_the_name(server, tmp_path, framing, name):
    server.files |= {"/eng.tsv": MIRRORED + ROW * 9, "/raw.gz": edition(1)}
    server.framing, server.ranges = framing, False
    server.fail(99, cut=len(MIRRORED + ROW))
    url = server.url + "/raw.gz" * (name == "wiktionary")
    with pytest.raises(pm.PanlexError, match=r"broke|cut|not a whole gzip"):
        pm.download(name, tmp_path, languages="eng", url=url)
    assert not visible(tmp_path)


def stop_halfway(server, folder):
    server.files[EDITION] = edition(1)
    server.fail(cut=2000)
    server.fail(retries.EMPTY_ATTEMPTS, status=503)
    with pytest.raises(pm.PanlexError, match="503"):
        pm.download("wiktionary", folder)


@pytest.mark.parametrize("validator", ["ETag", "Last-Modified"])
@pytest.mark.parametrize(
    ("seed", "if_range", "starts"),
    [(1, True, [0, 2000]), (2, True, [0, 0]), (2, False, [0, 2000, 0])],
    ids=["unchanged", "rebuilt", "rebuilt, with If-Range ignored"],
)
def test_two_versions_are_never_spliced(server, tmp_path, validator, seed, if_range, starts):
    server.validator, server.if_range = validator, if_range
    stop_halfway(server, tmp_path)
    server.files[EDITION] = edition(seed)
    pm.download("wiktionary", tmp_path)
    assert [path.read_bytes() for path in visible(tmp_path)] == [server.files[EDITION]]
    assert server.starts == starts


def test_gzip_catches_a_splice_that_no_header_shows(server, tmp_path):
    server.validator = "X-None"
    stop_halfway(server, tmp_path)
    server.files[EDITION] = edition(2)
    with pytest.raises(pm.PanlexError, match=r"gzip.*start over"):
        pm.download("wiktionary", tmp_path)
    pm.download("wiktionary", tmp_path)
    assert [path.read_bytes() for path in visible(tmp_path)] == [server.files[EDITION]]


def test_a_wrong_file_never_gets_the_name(server, cli, tmp_path):
    server.files["/panlex"] = b"<html>Gone</html>"
    ran = cli("download", "panlex", "--dir", tmp_path)
    ran.fails(1, "SHA-256", server.url, str(tmp_path), "make demo")
    assert not list(tmp_path.iterdir())


def test_a_redirect_keeps_the_range(server, tmp_path):
    server.files["/moved"] = server.body
    server.fail(cut=999)
    server.fail(status=302, headers={"Location": "/moved"})
    assert fetch_dump(tmp_path) == server.body
    assert (server.asked[-1], server.starts) == ("/moved", [0, 999])


def test_the_proxy_comes_from_the_environment(server, tmp_path, monkeypatch):
    monkeypatch.setattr(urllib.request, "_opener", None)  # It holds the proxies that it first saw.
    monkeypatch.setenv("http_proxy", server.url)
    monkeypatch.setenv("no_proxy", "elsewhere.invalid")
    assert fetch_dump(tmp_path) == server.body
    assert server.asked == [f"{server.url}/panlex"]  # Only a proxy is sent the whole address.


def test_the_size_of_a_large_file_is_said_once(server, cli, tmp_path, monkeypatch):
    monkeypatch.setattr(attempt, "LARGE_BYTES", 1_000_000)
    server.files["/eng.tsv"] = MIRRORED + ROW * 80_000
    server.fail(2, cut=10)
    ran = cli("download", "mirror", "--languages", "eng", "--url", server.url, "--dir", tmp_path)
    assert ran.err == "downloading eng.tsv: 2 MB\n"


@pytest.mark.parametrize("fault", ["SIGKILL", "SIGINT", "full disk"])
def test_after_a_fault_the_next_run_finishes(server, tmp_path, fault):
    body = server.files["/eng.tsv"] = MIRRORED + server.body
    command = ["download", "mirror", "--languages", "eng", "--url", server.url, "--dir", tmp_path]
    if fault == "full disk":
        run_with_full_disk(5000, *command)
    else:
        run_until("panlex_mwe.downloads.saving.publish", fault, *command)
    assert not visible(tmp_path)
    assert fetch_english(server, tmp_path) == body
    assert server.starts == [0, 5000 if fault == "full disk" else len(body)]
    assert [path.name for path in (tmp_path / "panlex-meanings/data").iterdir()] == ["eng.tsv"]
