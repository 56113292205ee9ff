"""`reproduce`: a study written out as a page, Markdown, tables and figures."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

import jinja2
import polars as pl

from panlex_mwe.client import Lexicon
from panlex_mwe.errors import UsageError, failing_as
from panlex_mwe.evaluation.study import Study, conduct
from panlex_mwe.files import StrPath, publish, scratch_for
from panlex_mwe.progress import Progress, silent
from panlex_mwe.report import sections
from panlex_mwe.report.figures import Picture, draw
from panlex_mwe.tables.text import printable
from panlex_mwe.tables.write import write_file
from panlex_mwe.version import __version__


def _markdown_text(value: object) -> str:
    return re.sub(r"([\\`*<>\[\]|&])", r"\\\1", printable(" ".join(str(value).split())))


def render(study: Study, pictures: list[Picture]) -> dict[str, str]:
    """report.html and report.md."""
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


def reproduce(
    lexicon: Lexicon,
    gold_dir: StrPath | None = None,
    out: StrPath = "results",
    *,
    corpus: StrPath | Sequence[StrPath] | None = None,
    semantic: bool = True,
    seed: int = 0,
    progress: Progress = silent,
) -> pl.DataFrame:
    """Write the paper's tables and the comparison of methods into `out`; return the comparison.

    Nothing in `out` changes until every file is ready.
    """
    folder = Path(out)
    if seed < 0 or folder.is_file():
        raise UsageError(
            "the seed must be 0 or more" if seed < 0 else f"{folder} is a file; name a folder"
        )
    files = [corpus] if isinstance(corpus, str | os.PathLike) else corpus or []
    with scratch_for(folder / "report.html") as scratch:
        study = conduct(lexicon, gold_dir, files, semantic, seed, progress)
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
    """What the last run wrote here, which must not pass for a part of this run."""
    listing = folder / _LISTING
    names = listing.read_text(encoding="utf-8").split("\n") if listing.is_file() else []
    return {name for name in names if re.fullmatch(r"[\w+-]+\.(tsv|svg)", name)}
