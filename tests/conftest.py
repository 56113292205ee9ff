import csv
import io
import logging
import os
import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from typer.testing import CliRunner

import panlex_mwe as pm
from panlex_mwe.cli.main import app
from tests.dumps import write_dump

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def own_folders(tmp_path_factory):
    """The user's database and cache stay untouched. Downloaded models are shared."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HF_HOME", os.environ.get("HF_HOME", str(Path.home() / ".cache/huggingface")))
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))
        patch.delenv("PANLEX_DB", raising=False)
        yield


@pytest.fixture(autouse=True)
def fresh_logging():
    yield
    logging.getLogger("panlex_mwe").handlers = []


@pytest.fixture(scope="session")
def tiny_db(tmp_path_factory, own_folders):
    folder = tmp_path_factory.mktemp("tiny")
    pm.ingest(write_dump(folder / "dump.zip"), folder / "tiny.duckdb")
    return folder / "tiny.duckdb"


@pytest.fixture
def own_db(tiny_db, tmp_path):
    return shutil.copy(tiny_db, tmp_path / "own.duckdb")


@pytest.fixture(scope="session")
def tiny(tiny_db):
    with pm.Lexicon(tiny_db) as lexicon:
        yield lexicon


@pytest.fixture(scope="session")
def demo(own_folders):
    with pm.Lexicon.demo() as lexicon:
        yield lexicon


@pytest.fixture
def build(tmp_path):
    """Ingest a dump's tables and open the result."""
    opened = []

    def run(content=None, dump=None, **options):
        path = tmp_path / f"built{len(opened)}.duckdb"
        summary = pm.ingest(dump or write_dump(path.with_suffix(".zip"), content), path, **options)
        opened.append(pm.Lexicon(path))
        opened[-1].summary = summary
        return opened[-1]

    yield run
    for lexicon in opened:
        lexicon.close()


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def rows(self):
        return list(csv.DictReader(io.StringIO(self.out), delimiter="\t"))

    def fails(self, status, *words):
        """One clear line, with these words in it."""
        assert self.status == status, self.err
        assert len(self.err.strip().splitlines()) == 1
        assert all(word in self.err for word in words), self.err


@pytest.fixture
def cli():
    def run(*arguments, stdin=None):
        result = CliRunner().invoke(
            app, list(map(str, arguments)), input=stdin, catch_exceptions=False
        )
        return Ran(result.exit_code, result.stdout, result.stderr)

    return run
