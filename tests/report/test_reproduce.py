import shutil
from xml.etree import ElementTree

import polars as pl
import pytest
from playwright.sync_api import sync_playwright

import panlex_mwe as pm
from tests.golds import RATINGS, write_gold

pytestmark = pytest.mark.xdist_group("report")

HOSTILE = "<script>alert`1`</script> <u>x</u>"
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


@pytest.fixture(scope="module")
def out(demo, tmp_path_factory):
    """A report on every kind of gold set, in which the worst error is a piece of markup."""
    folder = tmp_path_factory.mktemp("report")
    gold = write_gold(folder / "gold")
    with (gold / "cordeiro/compounds90.txt").open("a") as file:
        file.write(f"{HOSTILE}\t0\t0\t0\n")
    (folder / "own.tsv").write_text(
        f"eng\tfra\teng\n{HOSTILE}\t<b>a</b> <i>b</i>\t\n"
        "<script>alert`1`</script>\t<b>a</b>\tstation\n<u>x</u>\t<i>b</i>\tpolice\n"
        f"{HOSTILE}\tcommissariat\tpolice station\n"
    )
    pm.ingest(db=shutil.copy(demo.path, folder / "db"), add=folder / "own.tsv")
    filler = " ".join(f"w{n}" for n in range(50))
    (folder / "corpus.txt").write_text(
        "".join(
            f"{filler} {term} t{n % 7} t{len(term)}.\n"
            for n, mwe in enumerate(RATINGS["mwe"])
            for term in (mwe, *mwe.split())
        )
    )
    with pm.Lexicon(folder / "db") as lexicon:
        pm.reproduce(lexicon, gold, folder / "out", corpus=folder / "corpus.txt", semantic=False)
    return folder / "out"


def read(path):
    return pl.read_csv(path, separator="\t")


def test_every_table_of_the_paper_stands_beside_the_published_one(out):
    assert {f"table{n}.tsv" for n in range(2, 9)} <= {path.name for path in out.iterdir()}
    table5 = read(out / "table5.tsv")
    assert len(table5) == 20
    assert table5.filter(combine="mean", measure="lcs")["paper_whole"][0] == 0.649
    text = (out / "report.md").read_text()
    assert "panlex-mwe-demo" in text
    assert "pt-comp: the gold folder has no" in text


@pytest.mark.parametrize("dataset", ["reddy", "mccarthy"])
@pytest.mark.parametrize("method", ["paper", "lexical"])
def test_its_figures_are_those_of_evaluate(out, dataset, method):
    with pm.Lexicon(out.parent / "db") as lexicon:
        expected = pm.evaluate(lexicon, dataset, method, gold_dir=out.parent / "gold")
    found = read(out / "methods.tsv").filter(dataset=dataset, method=method)
    assert found["pearson", "signature"].rows() == expected["pearson", "signature"].rows()


def test_figures_are_saved_as_svg(out):
    for name in ("methods", "coverage", "language-count", "predicted-reddy-paper"):
        assert ElementTree.parse(out / f"{name}.svg").findall(".//{*}g[@class='point']")


def test_a_later_run_leaves_no_table_of_an_earlier_one(demo, out, tmp_path):
    again = shutil.copytree(out, tmp_path / "out")
    (again / "mine.tsv").write_text("kept")
    pm.reproduce(demo, tmp_path / "none", again, semantic=False)
    assert not (again / "table6.tsv").exists()
    assert (again / "mine.tsv").exists()
    assert "Tables 3, 4, 6 and 8" in (again / "report.md").read_text()


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on the PATH")
@pytest.mark.parametrize("width", [1200, 380])
def test_in_a_browser(out, width):
    address, requests, faults = (out / "report.html").as_uri(), [], []
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=quiet)
        page = browser.new_page(viewport={"width": width, "height": 800})
        page.on("request", lambda request: requests.append(request.url))
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda fault: faults.append(str(fault)))
        page.goto(address)
        charts = page.locator("figure svg").all()
        assert len(charts) == len(list(out.glob("*.svg")))
        assert all(chart.locator(".point").first.bounding_box()["width"] > 2 for chart in charts)
        assert any(t.startswith(HOSTILE) for t in page.locator(".point title").all_text_contents())
        assert HOSTILE in page.locator(".case h3").all_inner_texts()
        assert page.locator("script").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert (requests, faults) == ([address], [])
