"""The paper's tables from our runs, each with the published figures beside ours."""

import numpy as np
import polars as pl
from polars import col

from panlex_mwe.evaluation import published
from panlex_mwe.evaluation.paper_run import PaperRun
from panlex_mwe.evaluation.predictions import Prediction
from panlex_mwe.evaluation.selection import BEST, usefulness
from panlex_mwe.evaluation.statistics import classification, mean_pearson
from panlex_mwe.scoring.settings import MEASURES


def _r(run: PaperRun, target: str, measure: str, how: str, seed: int, best: int = BEST) -> float:
    return mean_pearson(
        run.outcome(target, measure, how, seed, best).predictions, run.ratings(target)
    )


def language_merits(run: PaperRun, target: str) -> pl.DataFrame:
    """Each language's coverage, and its own r with LCS, before the coverage filter."""
    alone = run.predictor(target, "mean").from_parts(run.grids["lcs"])
    return pl.DataFrame(
        {
            "language": [variety.uid for variety in run.languages],
            "name": [variety.name.partition(" (")[0] for variety in run.languages],
            "coverage": run.coverage,
            "usefulness": usefulness(alone, run.ratings(target)),
        }
    ).fill_nan(None)


def chosen_languages(run: PaperRun, target: str, theirs: dict[str, int], seed: int) -> pl.DataFrame:
    """Tables 2 to 4: our ten most chosen languages, and the paper's ten."""
    folds = np.zeros(len(run.languages), np.int64)
    folds[run.kept] = run.outcome(target, "lcs", "mean", seed).chosen
    code = col("language").str.head(3)
    rows = language_merits(run, target).select(
        "language",
        "name",
        family=code.replace_strict(published.FAMILY, default=None),
        folds=pl.Series(folds),
        paper_folds=code.replace_strict(theirs, default=None),
    )
    rows = rows.sort(-col("folds"), "language")
    return rows.filter((pl.int_range(pl.len()) < BEST) | col("paper_folds").is_not_null())


def variants(
    run: PaperRun, targets: list[str], theirs: list[tuple[float, ...]] | None, seed: int
) -> pl.DataFrame:
    """Tables 5 and 6: r for every combination and measure."""
    rows = []
    for index, (how, measure) in enumerate(published.VARIANTS):
        row: dict[str, str | float] = {"combine": how, "measure": measure}
        for position, target in enumerate(("word_1", "word_2", "whole")):
            if target in targets:
                row[target] = _r(run, target, measure, how, seed)
                if theirs and position < len(theirs[index]):
                    row[f"paper_{target}"] = theirs[index][position]
        rows.append(row)
    return pl.DataFrame(rows)


def by_measure(runs: list[PaperRun], seed: int) -> pl.DataFrame:
    """r for the whole expression, by the mean, on every data set."""
    rated = [run for run in runs if "whole" in run.gold.targets]
    columns = {
        run.gold.name: [_r(run, "whole", m, "mean", seed) for m in MEASURES] for run in rated
    }
    return pl.DataFrame({"measure": MEASURES, **columns})


def single_languages(runs: list[tuple[PaperRun, str]]) -> pl.DataFrame:
    """Sections 7 and 8: the best language alone, and whether coverage makes a language useful."""
    rows = []
    for run, target in runs:
        merits = language_merits(run, target).drop_nulls()
        top = merits.sort(-col("usefulness"), "language").row(0, named=True)
        name, figure = published.BEST_SINGLE.get(run.gold.name, (None, None))
        link = mean_pearson(merits["coverage"].to_numpy()[None], merits["usefulness"].to_numpy())
        rows.append(
            {
                "dataset": run.gold.name,
                "best_language": top["name"],
                "r": top["usefulness"],
                "paper_language": name,
                "paper_r": figure,
                "coverage_and_usefulness": link,
                "paper_coverage_and_usefulness": published.COVERAGE_AND_USEFULNESS.get(
                    run.gold.name
                ),
            }
        )
    return pl.DataFrame(rows)


def by_language_count(run: PaperRun, seed: int) -> pl.DataFrame:
    counts = [n for n in (1, 2, 3, 5, 7, 10, 15, 20, 30) if n < len(run.kept)] + [len(run.kept)]
    return pl.DataFrame(
        {"languages": counts, "pearson": [_r(run, "whole", "lcs", "mean", seed, n) for n in counts]}
    )


def large_errors(run: PaperRun, seed: int) -> pl.DataFrame:
    """Section 9, on the scale of 0 to 5: ours above 2.5, and the paper's four."""
    predicted = run.outcome("whole", "lcs", "mean", seed).predictions.mean(axis=0)
    rows = run.gold.items.select("mwe", human=5 * col("score"), predicted=pl.Series(5 * predicted))
    rows = rows.with_columns(error=(col("predicted") - col("human")).abs())
    rows = rows.with_columns(
        above_limit=col("error") > 2.5, in_paper=col("mwe").is_in(list(published.ERRORS))
    )
    return rows.filter(col("above_limit") | col("in_paper")).sort(-col("error"), "mwe")


def with_corpus(run: PaperRun, corpus: Prediction, seed: int) -> pl.DataFrame:
    """Table 7."""
    ratings, rows = run.ratings("whole"), []
    for measure, (alone, averaged) in published.TABLE_7.items():
        ours = run.outcome("whole", measure, "mean", seed).predictions
        rows.append(
            {
                "measure": measure,
                "string": mean_pearson(ours, ratings),
                "paper_string": alone,
                "corpus": mean_pearson(corpus.values, ratings),
                "paper_corpus": published.DISTRIBUTIONAL,
                "averaged": mean_pearson((ours + corpus.values) / 2, ratings),
                "paper_averaged": averaged,
            }
        )
    return pl.DataFrame(rows)


def verb_classes(run: PaperRun, seed: int) -> pl.DataFrame:
    """Table 8."""
    predictions = run.outcome("word_1", "lcs", "mean", seed).predictions
    ours = classification(predictions, run.gold.items["literal_score_1"].to_numpy())
    return pl.DataFrame(
        {"figure": list(ours), "ours": ours.values(), "paper": [published.TABLE_8[k] for k in ours]}
    )
