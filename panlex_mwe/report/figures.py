"""The report's figures, as SVG whose points name themselves on hover."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from xml.etree import ElementTree

import matplotlib
import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from polars import col

from panlex_mwe.evaluation.datasets import UNIONS
from panlex_mwe.evaluation.study import Study
from panlex_mwe.scoring.methods.paper.method import LEAST_COVERAGE
from panlex_mwe.scoring.methods.registry import DEFAULT_METHOD
from panlex_mwe.tables.text import printable

_SVG, _XLINK = "http://www.w3.org/2000/svg", "http://www.w3.org/1999/xlink"
# Methods take these colours in their order, so the paper's is grey.
_PALETTE = ("#8a8f98", "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
_GUIDE: dict[str, Any] = {"color": "#c4c8ce", "linewidth": 1, "zorder": 0}
_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "font.size": 10,
    "legend.frameon": False,
}


@dataclass(frozen=True)
class Picture:
    """One figure: the name of its file, its caption and its SVG text."""

    name: str
    caption: str
    svg: str


class _Canvas:
    def __init__(self, height: float = 3.8, width: float = 4.2) -> None:
        self.figure = Figure((width, height), layout="constrained")
        self.axes: Axes = self.figure.subplots()
        self._labels: list[str] = []

    def points(self, x: pl.Series, y: pl.Series, labels: list[str], colour: str) -> None:
        dots = self.axes.scatter(
            x, y, s=26, color=colour, alpha=0.75, linewidths=0, clip_on=False, zorder=3
        )
        dots.set_urls([str(len(self._labels) + index) for index in range(len(labels))])
        self._labels += labels

    def picture(self, name: str, caption: str) -> Picture:
        text = io.StringIO()
        with matplotlib.rc_context({"svg.hashsalt": name}):
            self.figure.savefig(
                text, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type"))
            )
        ElementTree.register_namespace("", _SVG)
        ElementTree.register_namespace("xlink", _XLINK)
        root = ElementTree.fromstring(text.getvalue())
        # matplotlib can only make a point a link. A title in its place shows on hover.
        for link in root.findall(f".//{{{_SVG}}}a"):
            label = self._labels[int(link.attrib[f"{{{_XLINK}}}href"])]
            link.tag, link.attrib = f"{{{_SVG}}}g", {"class": "point"}
            ElementTree.SubElement(link, f"{{{_SVG}}}title").text = printable(label)
        for group in root.iter(f"{{{_SVG}}}g"):
            group.attrib.pop("id", None)  # They would repeat from figure to figure on one page.
        root.attrib |= {"role": "img", "aria-label": caption}
        return Picture(name, caption, ElementTree.tostring(root, "unicode"))


def _methods(study: Study) -> Iterator[Picture]:
    rows = study.tables["methods"].filter(col("target") == "whole")
    if rows.is_empty():
        return
    datasets = rows["dataset"].unique(maintain_order=True).to_list()
    methods = rows["method"].unique(maintain_order=True).to_list()
    canvas = _Canvas(1.2 + 0.6 * len(datasets), 5.2)
    for order, method in enumerate(methods):
        own = rows.filter(col("method") == method)
        places = pl.Series(
            [
                datasets.index(d) + 0.6 / len(methods) * (order - (len(methods) - 1) / 2)
                for d in own["dataset"]
            ]
        )
        canvas.axes.hlines(
            places, own["pearson_low"], own["pearson_high"], _colour(study, method), label=method
        )
        labels = [f"{method} on {d}: {r:.3f}" for d, r in own.select("dataset", "pearson").rows()]
        canvas.points(own["pearson"], places, labels, _colour(study, method))
    canvas.axes.set(
        yticks=range(len(datasets)), yticklabels=datasets, ylim=(len(datasets) - 0.5, -0.5)
    )
    canvas.axes.set(xlabel="Pearson r with the ratings")
    canvas.axes.axvline(0, **_GUIDE)
    canvas.figure.legend(loc="outside upper center", ncols=min(len(methods), 4))
    yield canvas.picture("methods", "Each method on each data set, with its 95% interval.")


def _scatters(study: Study) -> Iterator[Picture]:
    rows = study.tables["predictions"].filter(
        col("target") == "whole", ~col("dataset").is_in([*UNIONS])
    )
    wanted = (col("dataset") == study.main) | (col("method") == DEFAULT_METHOD)
    for (dataset, method), own in rows.filter(wanted).group_by(
        "dataset", "method", maintain_order=True
    ):
        canvas = _Canvas()
        labels = [
            f"{m}: rated {g:.2f}, predicted {p:.2f}"
            for m, g, p in own.select("mwe", "gold", "prediction").rows()
        ]
        canvas.axes.plot([0, 1], [0, 1], **_GUIDE)
        canvas.points(own["gold"], own["prediction"], labels, _colour(study, method))
        canvas.axes.set(
            xlim=(0, 1), ylim=(0, 1), xlabel="rating (1 is literal)", ylabel="prediction"
        )
        yield canvas.picture(
            re.sub(r"[^\w+-]", "_", f"predicted-{dataset}-{method}"), f"{method} on {dataset}"
        )


def _languages(study: Study) -> Iterator[Picture]:
    if not study.main:
        return
    rows, canvas = study.tables["language_count"].drop_nans(), _Canvas()
    canvas.axes.plot(rows["languages"], rows["pearson"], color=_PALETTE[0])
    labels = [f"{count} languages: {r:.3f}" for count, r in rows.rows()]
    canvas.points(rows["languages"], rows["pearson"], labels, _PALETTE[1])
    canvas.axes.set(xlabel="languages chosen", ylabel="Pearson r")
    yield canvas.picture(
        "language-count", f"The paper's method on {study.main}, by the number of languages."
    )

    rows, canvas = study.tables["coverage"].drop_nulls(), _Canvas()
    canvas.axes.axvline(LEAST_COVERAGE, **_GUIDE)
    labels = [f"{name}: covers {share:.0%}, r = {r:.2f}" for _, name, share, r in rows.rows()]
    canvas.points(rows["coverage"], rows["usefulness"], labels, _PALETTE[1])
    canvas.axes.set(
        xlim=(0, 1), xlabel="share of the expressions translated", ylabel="the language's own r"
    )
    yield canvas.picture(
        "coverage", "Coverage against usefulness. The paper drops the languages left of the line."
    )


def _colour(study: Study, method: str) -> str:
    methods = study.tables["methods"]["method"].unique(maintain_order=True).to_list()
    return _PALETTE[methods.index(method) % len(_PALETTE)]


def draw(study: Study) -> list[Picture]:
    """Draw every figure that the study has the data for."""
    with matplotlib.rc_context(_STYLE):
        return [*_methods(study), *_scatters(study), *_languages(study)]
