"""`reproduce`: a study written out as a page, Markdown, tables and figures."""

import re
from collections.abc import Sequence
from pathlib import Path

import jinja2
import polars as pl

from panlex_mwe.client import Lexicon
from panlex_mwe.errors import UsageError, checks_keywords, failing_as
from panlex_mwe.evaluation.statistics import check_seed
from panlex_mwe.evaluation.study import Study, conduct
from panlex_mwe.files import StrPath, publish, scratch_for
from panlex_mwe.progress import Progress, silent
from panlex_mwe.report import sections
from panlex_mwe.report.figures import Picture, draw
from panlex_mwe.scoring.method import Method
from panlex_mwe.scoring.methods.corpus import Corpus
from panlex_mwe.scoring.methods.paper.method import Paper
from panlex_mwe.scoring.methods.registry import METHODS, resolve_methods
from panlex_mwe.scoring.methods.semantic import Semantic
from panlex_mwe.tables.text import printable
from panlex_mwe.tables.write import write_file
from panlex_mwe.version import __version__


def _markdown_text(value: object) -> str:
    return re.sub(r"([\\`*<>\[\]|&])", r"\\\1", printable(" ".join(str(value).split())))


def render(study: Study, pictures: list[Picture]) -> dict[str, str]:
    """Return the texts of report.html and report.md, by their names."""
    loader = jinja2.FileSystemLoader(Path(__file__).parent / "templates")
    templates = jinja2.Environment(
        loader=loader, autoescape=jinja2.select_autoescape(), undefined=jinja2.StrictUndefined,
        trim_blocks=True, lstrip_blocks=True, keep_trailing_newline=True,
    )  # fmt: skip
    templates.filters["text"] = _markdown_text
    facts = {
        "study": study,
        "findings": sections.findings(study),
        "provenance": sections.provenance(study),
        "sections": sections.sections(study),
        "departures": sections.DEPARTURES,
        "signatures": study.tables["methods"]["signature"].unique(maintain_order=True).to_list(),
        "pictures": pictures,
        "version": __version__,
    }
    return {
        name: templates.get_template(name).render(facts) for name in ("report.md", "report.html")
    }


@checks_keywords
def reproduce(
    lexicon: Lexicon,
    gold_dir: StrPath | None = None,
    out: StrPath = "results",
    *,
    method: Method | Sequence[Method] = (),
    corpus: StrPath | Sequence[StrPath] | None = None,
    semantic: bool = True,
    seed: int = 0,
    progress: Progress = silent,
) -> pl.DataFrame:
    """Write the paper's tables, and a comparison of all methods on all data sets.

    Args:
        lexicon: The open database.
        gold_dir: Where the data sets are. The default is where `download` puts them.
        out: The folder to write to. Nothing in it changes until every file is ready.
        method: A `Method` of your own, or several, to compare with the built-in ones.
        corpus: English text in one file or more, for the corpus method and Table 7.
        semantic: Whether to run the semantic method, if its extra is installed.
        seed: The seed of the folds and the bootstrap.
        progress: A function of a step's name, the units done and the total.

    Returns:
        The comparison of methods, with the columns of `evaluate`.
    """
    folder = Path(out)
    check_seed(seed)
    if folder.is_file():
        raise UsageError(f"{folder} is a file; name a folder")
    study = Study(dict(lexicon.info().drop_nulls().iter_rows()))
    left_out = {Paper.name}  # Every study runs the paper's method.
    if not corpus:
        left_out.add(Corpus.name)
        study.skip("the corpus method, and so Table 7", "no --corpus was given")
    if not semantic:
        left_out.add(Semantic.name)
        study.skip("the semantic method", "it was turned off")
    own = method if isinstance(method, list | tuple) else [method]
    names = [name for name in METHODS if name not in left_out]
    methods = resolve_methods(names, {"corpus": corpus}, None) + resolve_methods(own, {}, None)
    with scratch_for(folder / "report.html") as scratch:
        conduct(study, lexicon, gold_dir, methods, seed, progress)
        pictures = draw(study)
        for name, table in study.tables.items():
            with failing_as(f"cannot write {folder / name}.tsv"):
                rounded = table.with_columns(pl.col(pl.Float64).round(4).fill_nan(None))
                write_file(rounded, scratch / f"{name}.tsv", "tsv")
        texts = {f"{picture.name}.svg": picture.svg for picture in pictures} | render(
            study, pictures
        )
        for name, text in texts.items():
            (scratch / name).write_text(text, encoding="utf-8")
        written = [*(f"{name}.tsv" for name in study.tables), *texts]
        for stale in _earlier_files(folder) - set(written):
            (folder / stale).unlink(missing_ok=True)
        (scratch / _LISTING).write_text("\n".join(written), encoding="utf-8")
        for name in [_LISTING, *written]:
            publish(scratch / name, folder / name)
    return study.tables["methods"]


_LISTING = ".written"


def _earlier_files(folder: Path) -> set[str]:
    """Return what the last run wrote here, which must not pass for a part of this run."""
    listing = folder / _LISTING
    names = listing.read_text(encoding="utf-8").split("\n") if listing.is_file() else []
    return {name for name in names if re.fullmatch(r"[\w+-]+\.(tsv|svg)", name)}
