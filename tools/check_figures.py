"""Fail unless the accuracy figures in the docs are those that were just measured.

    python tools/check_figures.py RESULTS_DIR [--update]

`tools/measure_figures.sh` fills the folder. A table in the docs that follows the comment
`<!-- measured: NAME -->` must agree with the measured table of that name, to within 0.01.
`--update` writes the measured tables into the docs. The paper's method on `reddy` must also agree
with an independent script, whatever the docs say.
"""

import argparse
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import polars as pl
from polars import col

ROOT = Path(__file__).parents[1]
TOLERANCE = 0.01
# Pearson r on reddy by the mean, for word 1, word 2 and the whole, from an independent script.
REFERENCE = {
    "lcs": [0.505, 0.508, 0.557],
    "sw": [0.513, 0.506, 0.530],
    "lev1": [0.406, 0.325, 0.450],
    "lev2": [0.442, 0.421, 0.499],
}
REFERENCE_TOLERANCE = 0.03
FIRST_SETS = ["reddy", "reddy++", "mccarthy", "pt-comp"]
OTHERS = ["fr-comp", "juhasz", "chip", "scd", "scientific"]
COMPARED = ["paper", "lexical", "semantic"]
# The least that each method must reach on those four sets, even if the docs are updated.
LEAST = {"lexical": [0.66, 0.64, 0.45, 0.45], "semantic": [0.76, 0.75, 0.50, 0.55]}
LEAST_MEAN = 0.57

_MARKED = re.compile(r"(<!-- measured: ([\w-]+) -->\n)((?:\|.*\n)*)")
_NUMBER = re.compile(r"(?<![\w.`])-?\d[\d,]*(?:\.\d+)?%?")


def markdown(header: Sequence[str], rows: Iterable[Sequence[object]], decimals: int = 3) -> str:
    """Return a Markdown table. An empty cell is a dash."""

    def cell(value: object) -> str:
        return f"{value:.{decimals}f}" if isinstance(value, float) else str(value or "–")

    lines = [" | ".join(header), *(" | ".join(map(cell, row)) for row in rows)]
    lines = [f"| {line} |\n".replace("|  |", "| |") for line in lines]
    return lines[0] + "|---" * len(header) + "|\n" + "".join(lines[1:])


def read(folder: Path, name: str) -> pl.DataFrame:
    """Read one of the tables that `reproduce` wrote."""
    return pl.read_csv(folder / f"{name}.tsv", separator="\t")


def measured_tables(folder: Path) -> dict[str, str]:
    """Return the benchmarks' tables, and those that follow from the results of `reproduce`."""
    results = {
        (r["method"], r["dataset"], r["target"]): r for r in read(folder, "methods").to_dicts()
    }

    def figures(
        method: str, sets: list[str], column: str = "pearson", target: str = "whole"
    ) -> list:
        return [results.get((method, name, target), {}).get(column) for name in sets]

    def with_mean(method: str, sets: list[str]) -> list:
        """`reddy` is half of `reddy++`, so the mean leaves it out."""
        eight = figures(method, [name for name in sets if name != "reddy"])
        mean = None if None in eight else sum(eight) / len(eight)
        return [f"`{method}`", *figures(method, sets), mean]

    def named(names: list[str]) -> list[str]:
        return ["", *(f"`{name}`" for name in names)]

    sets, by_part = FIRST_SETS + OTHERS, ["reddy", "compounds90", "fr-comp", "scientific"]
    corpus = ["reddy", "compounds90", "mccarthy"]
    paper = read(folder, "table5").filter(combine="mean").join(read(folder, "measures"), "measure")
    paper = paper.sort(col("measure").replace_strict(list(REFERENCE), range(4)))
    calibration = read(folder, "calibration").filter(col("method").is_in(COMPARED[1:]))
    tables = {
        "headline": markdown(
            [*named(sets[1:]), "Mean"], (with_mean(m, sets[1:]) for m in COMPARED), 2
        ),
        "wholes": markdown([*named(sets), "Mean of eight"], (with_mean(m, sets) for m in COMPARED)),
        "covered": markdown(
            named(sets),
            [["Items", *figures("lexical", sets, "n")]]
            + [[f"`{m}`", *figures(m, sets, "covered")] for m in COMPARED],
        ),
        "parts": markdown(
            named(by_part),
            (
                [f"`{m}`, {t.replace('_', ' ')}", *figures(m, by_part, target=t)]
                for m in COMPARED
                for t in ("word_1", "word_2")
            ),
        ),
        "calibration": markdown(
            [
                "",
                "Scored",
                "Called literal",
                "Rated literal",
                "Agreement",
                "Error, confident half",
                "Error, other half",
                "Not `unsure`",
                "Agreement on those",
            ],
            calibration.with_columns(method=pl.format("`{}`", "method")).rows(),
        ),
        "paper": markdown(
            [
                "",
                "`reddy`, word 1",
                "word 2",
                "whole",
                "Published, on PanLex",
                *named(["compounds90", "mccarthy", "pt-comp"])[1:],
            ],
            paper.select(
                pl.format("`{}`", "measure"),
                *("word_1", "word_2", "whole", "paper_whole", "compounds90", "mccarthy", "pt-comp"),
            ).rows(),
        ),
        "corpus": markdown(
            named(corpus),
            [
                ["Items in the corpus", *figures("corpus", corpus, "covered")],
                ["Pearson r, on those", *figures("corpus", corpus, "pearson_covered")],
                ["Pearson r, on all", *figures("corpus", corpus)],
            ],
        ),
        "table7": markdown(
            ["", "`paper`", "Averaged with `corpus`", "Published, averaged"],
            read(folder, "table7")
            .select(pl.format("`{}`", "measure"), "string", "averaged", "paper_averaged")
            .rows(),
        ),
    }
    return tables | {path.stem: path.read_text("utf-8") for path in folder.glob("benchmarks/*.md")}


def agrees(documented: str, measured: str) -> bool:
    """Return whether two tables have the same words, and numbers within the tolerance.

    A count may differ by that share of itself.
    """
    if _NUMBER.sub("#", documented) != _NUMBER.sub("#", measured):
        return False
    for texts in zip(_NUMBER.findall(documented), _NUMBER.findall(measured), strict=True):
        a, b = (float(t.strip("%").replace(",", "")) / (100 if "%" in t else 1) for t in texts)
        if abs(a - b) > TOLERANCE * max(1, abs(b)) + 1e-9:
            return False
    return True


def fixed_checks(folder: Path) -> Iterator[tuple[str, bool]]:
    """Check the figures that no update of the docs may move."""
    means = read(folder, "table5").filter(combine="mean")
    for measure, reference in REFERENCE.items():
        ours = means.filter(measure=measure)["word_1", "word_2", "whole"].row(0)
        near = all(abs(a - b) <= REFERENCE_TOLERANCE for a, b in zip(ours, reference, strict=True))
        yield f"paper on reddy, {measure}: {ours} against the reference {reference}", near
    wholes = read(folder, "methods").filter(target="whole")["method", "dataset", "pearson"]
    r = {(method, dataset): figure for method, dataset, figure in wholes.rows()}
    for method, weaker in (("lexical", "paper"), ("semantic", "lexical")):
        for dataset, least in zip(FIRST_SETS, LEAST[method], strict=True):
            figure, floor = r[method, dataset], max(least, r[weaker, dataset])
            yield f"{method} on {dataset}: {figure:.3f}, at least {floor:.3f}", figure >= floor
    for method in COMPARED[1:]:
        mean = sum(r[method, name] for name in FIRST_SETS[1:] + OTHERS) / 8
        yield f"{method} on the eight sets: {mean:.3f}, at least {LEAST_MEAN}", mean >= LEAST_MEAN


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("--update", action="store_true")
    args = parser.parse_args()
    tables, checks, shown = measured_tables(args.results), list(fixed_checks(args.results)), set()
    for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))):
        text = page.read_text("utf-8")
        if args.update:
            text = _MARKED.sub(lambda found: found[1] + tables.get(found[2], found[3]), text)
            page.write_text(text, "utf-8")
        for _, name, table in _MARKED.findall(text):
            shown.add(name)
            measured = tables.get(name, "nothing")
            passed = agrees(table, measured)
            checks.append(
                (f"{page.name}: {name}" + f"; measured:\n{measured}" * (not passed), passed)
            )
    checks += [(f"no page shows the table {name}", False) for name in tables.keys() - shown]
    for said, passed in checks:
        print("ok    " if passed else "FAILED", said)
    sys.exit(not all(passed for _, passed in checks))


if __name__ == "__main__":
    main()
