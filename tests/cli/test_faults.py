"""Whatever stops a command, what was there is intact, and the next run works and tidies up."""

import gzip
import os
import resource
import shutil
import subprocess
from pathlib import Path

import pytest

import panlex_mwe as pm
from panlex_mwe.ingest.demo import DEMO_DUMP
from tests.dumps import write_dump
from tests.faults import COMMAND, run, run_until, run_with_full_disk

LOADER = "panlex_mwe.ingest.load."
FORMAT_1 = Path(__file__).parents[1] / "fixtures/format-1.duckdb.gz"
PUBLISH = "panlex_mwe.files.publish"
STAGES = {
    "ingest": [LOADER + "read_meanings", LOADER + "write_expressions", PUBLISH],
    "add": ["panlex_mwe.ingest.merging.staging.rebuild_aliases", PUBLISH],
    "upgrade": ["panlex_mwe.ingest.upgrade.finish", PUBLISH],
    "export": ["panlex_mwe.tables.write.write_file", PUBLISH],
    "all": ["panlex_mwe.scoring.whole_language." + name for name in ("publish", "write_file")],
    "reproduce": ["panlex_mwe.report.reproduce." + name for name in ("conduct", "publish")],
}


@pytest.fixture
def job(request, tmp_path, tiny_db, demo):
    """A command, and the one file, already there, that it replaces."""
    (tmp_path / "out").mkdir()
    (tmp_path / "own.csv").write_text("eng,fra\ndog,chien\n")
    db, rows, page = (tmp_path / "out" / name for name in ("db", "rows.tsv", "report.html"))
    target, *command = {
        "ingest": [db, "ingest", DEMO_DUMP, "--force", "--db", db],
        "add": [db, "ingest", "--add", tmp_path / "own.csv", "--db", db],
        "upgrade": [db, "upgrade", "--db", db],
        "export": [rows, "export", "--demo", "--to", "fin", "-o", rows],
        "all": [
            rows,
            "score",
            "--all",
            "--demo",
            "--method",
            "paper",
            "--pivot",
            "never",
            "-o",
            rows,
        ],
        "reproduce": [page, "reproduce", "--demo", "--no-semantic", "--out", page.parent],
    }[request.param]
    target.write_bytes(tiny_db.read_bytes() if target == db else b"earlier")
    if request.param == "upgrade":
        target.write_bytes(gzip.decompress(FORMAT_1.read_bytes()))
    return target, command


def recovers(cli, target, before, command):
    assert target.read_bytes() == before
    assert [path for path in target.parent.iterdir() if path.is_file()] == [target]
    assert cli(*command).status == 0
    assert target.read_bytes() != before
    assert not [path for path in target.parent.iterdir() if path.is_dir()]


@pytest.mark.parametrize(("job", "stages"), STAGES.items(), indirect=["job"], ids=list(STAGES))
@pytest.mark.parametrize("signal", ["SIGKILL", "SIGINT"])
def test_a_signal_at_each_stage(cli, job, stages, signal):
    target, command = job
    before = target.read_bytes()
    for stage in stages:
        run_until(stage, signal, *command)
        assert target.read_bytes() == before
    recovers(cli, target, before, command)


@pytest.mark.parametrize(
    ("job", "rooms"),
    [
        ("ingest", [1000, 100_000, 2_500_000]),
        ("add", [1000, 100_000]),
        ("upgrade", [1000, 100_000]),
        ("export", [1000]),
        ("all", [1000, 100_000]),
        ("reproduce", [1000, 40_000]),
    ],
    indirect=["job"],
)
def test_a_full_disk_at_each_stage(cli, job, rooms):
    target, command = job
    before = target.read_bytes()
    for room in rooms:
        run_with_full_disk(room, *command)
    recovers(cli, target, before, command)


def test_during_an_ingest_readers_go_on_and_a_second_writer_is_refused(own_db):
    seen = []

    def meanwhile(step, done, total):
        if step == "write sense":
            seen.append(run("ingest", DEMO_DUMP, "--force", "--db", own_db))
            seen.append(run("translate", "tower", "--to", "deu", "--db", own_db))

    with pm.Lexicon(own_db) as reader:
        pm.ingest(DEMO_DUMP, own_db, force=True, progress=meanwhile)
        assert reader.translate("ivory", target="epo")["translation"].to_list() == ["eburo"]
    assert (seen[0].returncode, "another process" in seen[0].stderr) == (1, True)
    assert "Turm" in seen[1].stdout
    with pm.Lexicon(own_db) as reader:
        assert reader.name == "panlex-mwe-demo"


def test_a_read_only_folder(own_db, tmp_path):
    # Root may write anywhere, unless it gives that right up.
    setpriv = ["setpriv", "--bounding-set", "-dac_override"] * (os.geteuid() == 0)
    if setpriv and not shutil.which("setpriv"):
        pytest.skip("as root, this needs setpriv")
    dump = write_dump(tmp_path / "dump.zip")
    tmp_path.chmod(0o555)
    read, *written = (
        run(*arguments, "--db", own_db, command=setpriv + COMMAND)
        for arguments in (
            ["score", "ivory tower"],
            ["ingest", dump, "--force"],
            ["export", "--to", "fra", "-o", tmp_path / "out.tsv"],
        )
    )
    tmp_path.chmod(0o755)
    assert "\tok\t" in read.stdout
    for ran in written:
        assert (ran.returncode, ran.stderr) == (
            1,
            f"error: cannot write in {tmp_path}: Permission denied\n",
        )


@pytest.mark.parametrize("format", ["tsv", "table"])
def test_a_closed_pipe_is_no_error(demo, format):
    command = [*COMMAND, "export", "--demo", "--to", "all", "--format", format]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize(
    ("content", "size"),
    [
        ("x" * 501, None),
        ("a " * 65, None),
        ("mwe,note\na b," + "x" * 1_000_001, None),
        ("", 2 << 30),
    ],
    ids=["characters", "components", "field", "file"],
)
def test_limits_are_refused_under_a_cap_on_memory_and_time(tiny_db, tmp_path, content, size):
    def capped():
        resource.setrlimit(resource.RLIMIT_DATA, (1500 << 20, 1500 << 20))
        resource.setrlimit(resource.RLIMIT_CPU, (30, 30))

    path = tmp_path / "list.csv"
    path.write_text(content)
    os.truncate(path, size or len(content))
    few = dict.fromkeys(("POLARS_MAX_THREADS", "OMP_NUM_THREADS"), "2")
    ran = run("score", "--db", tiny_db, "-i", path, preexec_fn=capped, env=os.environ | few)
    assert (ran.returncode, ran.stderr.count("\n"), "limit" in ran.stderr) == (1, 1, True)
