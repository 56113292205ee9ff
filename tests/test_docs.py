"""The examples in the README, the docs and the notebooks, run on the demo lexicon."""

import re
import shlex
import shutil
from pathlib import Path

import duckdb
import nbformat
import pytest
import typer
from nbclient import NotebookClient

import panlex_mwe as pm
from panlex_mwe.cli.main import app
from panlex_mwe.ingest.demo import DEMO_DUMP
from tests.golds import RATINGS, write_gold

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
COMMANDS = typer.main.get_command(app).commands
# These need the network, a cluster or an extra, and have tests of their own. They are only parsed.
NOT_RUN = {"download", "--scheduler", "semantic"}


def blocks(language):
    return [
        pytest.param(block, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, block in enumerate(
            re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
        )
    ]


@pytest.fixture
def home(demo, tmp_path, monkeypatch):
    """A folder with the files that the examples name."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PANLEX_DB", str(shutil.copy(demo.path, "default.duckdb")))
    shutil.copy(DEMO_DUMP, "dump.zip")
    write_gold(tmp_path / "gold")
    RATINGS.write_csv("ratings.tsv", separator="\t")
    RATINGS.select("mwe").write_excel("expressions.xlsx")
    Path("glossary.csv").write_text(blocks("csv")[0].values[0])
    Path("text.txt").write_text("\n".join(demo.sql("SELECT text FROM expressions")["text"]))


@pytest.mark.parametrize("block", [b for b in blocks("sh") if "panlex-mwe " in b.values[0]])
def test_commands(block, cli, home):
    for line in block.splitlines():
        program, *words = shlex.split(line, comments=True)
        # A bare `ingest` takes what `download` fetched.
        if program == "panlex-mwe" and (NOT_RUN & set(words) or words == ["ingest"]):
            COMMANDS[words[0]].make_context(words[0], words[1:])
        elif program == "panlex-mwe":
            ran = cli(*words, *["--force"] * (words == ["ingest", "dump.zip"]))
            assert ran.status == 0, ran.err
            quiet = "-o" in words or (words == ["upgrade"] and "format" in ran.err)
            assert quiet or len(ran.out.splitlines()) > 1, line


def words_of(table):
    return [float(w) if re.fullmatch(r"\d\.\d+", w) else w for w in table.replace("─", "").split()]


def loosely(text):
    """Its words, with the last digits of numbers allowed to differ between machines."""
    return [pytest.approx(w, abs=0.02) if isinstance(w, float) else w for w in words_of(text)]


@pytest.mark.parametrize("block", blocks("console"))
def test_the_output_shown_is_real(block, cli, home, monkeypatch):
    monkeypatch.setenv("COLUMNS", "90")
    for example in block.split("$ panlex-mwe ")[1:]:
        line, _, shown = example.partition("\n")
        assert words_of(cli(*shlex.split(line), "--format", "table").out) == loosely(shown)


@pytest.mark.parametrize("block", blocks("python"))
def test_python(block, home):
    exec(block, {})


@pytest.mark.parametrize("block", blocks("sql"))
def test_sql_from_a_plain_connection(block, demo, tmp_path):
    with duckdb.connect(shutil.copy(demo.path, tmp_path / "db.duckdb"), read_only=True) as db:
        assert db.sql(block).fetchall()


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_option_has_help_and_is_in_the_docs(name):
    command = COMMANDS[name]
    page = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    assert command.help
    assert f"panlex-mwe {name}" in page
    for parameter in command.get_params(typer.Context(command))[:-1]:  # The last is --help.
        assert parameter.help, parameter.name
        names = [o for o in parameter.opts + parameter.secondary_opts if o.startswith("-")]
        assert not names or any(option in page for option in names), names


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or f"# {anchor.replace('-', ' ')}\n" in target.read_text("utf-8").lower()


def test_the_version_is_the_same_everywhere():
    assert f"\nversion: {pm.__version__}\n" in (ROOT / "CITATION.cff").read_text()
    assert f"## {pm.__version__}\n" in (ROOT / "CHANGELOG.md").read_text()


@pytest.mark.parametrize("path", sorted(ROOT.glob("notebooks/*.ipynb")), ids=lambda p: p.stem)
def test_notebooks(path, demo, tmp_path):
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    for cell in notebook.cells:
        if cell.cell_type == "code":
            assert re.match(r"shape: \([1-9]", cell.outputs[-1].data["text/plain"])
