"""The paper's tables from our runs, each with the published figures beside ours."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
import polars as pl
from polars import col

from panlex_mwe.evaluation.paper import published
from panlex_mwe.evaluation.paper.run import PaperRun
from panlex_mwe.evaluation.predictions import TARGETS, Prediction
from panlex_mwe.evaluation.statistics import classification, mean_pearson
from panlex_mwe.scoring.method import field_values
from panlex_mwe.scoring.methods.measures import MEASURES
from panlex_mwe.scoring.methods.paper.method import LANGUAGE_COUNT


def paper_tables(
    runs: Mapping[str, PaperRun], main: PaperRun | None, corpus: Prediction | None
) -> dict[str, pl.DataFrame]:
    """Return every table of the paper that these runs allow, by its name.

    Args:
        runs: The runs, by the name of their data set.
        main: The run on noun compounds, which is behind Tables 2, 5 and 7.
        corpus: The corpus method's predictions for the items of `main`.
    """
    made, singles = {}, []
    if main:
        made["table2"] = _chosen_languages(main, "whole", published.TABLE_2)
        made["table5"] = _variants(main, published.TABLE_5)
        made["errors"] = _large_errors(main)
        made["coverage"] = _language_merits(main, "whole")
        made["language_count"] = _by_language_count(main)
        if corpus:
            made["table7"] = _with_corpus(main, corpus)
        singles.append((main, "whole"))
    if (bannard := runs.get("bannard")) and "word_1" in bannard.gold.targets:
        made["table3"] = _chosen_languages(bannard, "word_1", published.TABLE_3)
        if "word_2" in bannard.gold.targets:
            made["table4"] = _chosen_languages(bannard, "word_2", published.TABLE_4)
        made["table6"] = _variants(bannard, published.TABLE_6)
        made["table8"] = _verb_classes(bannard)
        singles.append((bannard, "word_1"))
    if mccarthy := runs.get("mccarthy"):
        made["mccarthy"] = _variants(mccarthy, None)
    if singles:
        made["single_languages"] = _single_languages(singles)
    if runs:
        made["measures"] = _by_measure(list(runs.values()))
    return made


def _correlations(
    run: PaperRun, measure: str = "lcs", combine: str = "mean", count: int = LANGUAGE_COUNT
) -> dict[str, float]:
    predictions, _ = run.cross_validate(measure, combine, count)
    return {
        target: mean_pearson(predictions[target].values, run.gold.items[column].to_numpy())
        for target, column in run.gold.targets.items()
    }


def _language_merits(run: PaperRun, target: str) -> pl.DataFrame:
    """Return each language's coverage, and its own r with LCS, before the coverage filter."""
    features = run.features["lcs"]
    uids = list(features.whole)
    return pl.DataFrame(
        {
            "language": uids,
            "name": [run.names[uid] for uid in uids],
            "coverage": [float(np.mean(~np.isnan(features[uid]))) for uid in uids],
            "usefulness": run.method.usefulness(features, run.gold.ratings, uids)[target],
        }
    ).fill_nan(None)


def _chosen_languages(run: PaperRun, target: str, theirs: dict[str, int]) -> pl.DataFrame:
    """Tables 2 to 4 have our ten most chosen languages, and the paper's ten."""
    choices = (field_values(method)["learned"] for method in run.cross_validate()[1])
    folds = Counter(uid for choice in choices for uid in getattr(choice, target))
    code = col("language").str.head(3)
    rows = _language_merits(run, target).select(
        "language",
        "name",
        family=code.replace_strict(published.FAMILY, default=None),
        folds=col("language").replace_strict(folds, default=0),
        paper_folds=code.replace_strict(theirs, default=None),
    )
    rows = rows.sort(-col("folds"), "language")
    return rows.filter((pl.int_range(pl.len()) < LANGUAGE_COUNT) | col("paper_folds").is_not_null())


def _variants(run: PaperRun, theirs: Sequence[tuple[float, ...]] | None) -> pl.DataFrame:
    """Tables 5 and 6 have r for every combination and measure."""
    rows = []
    for index, (combine, measure) in enumerate(published.VARIANTS):
        row: dict[str, str | float] = {"combine": combine, "measure": measure}
        ours = _correlations(run, measure, combine)
        for position, target in enumerate(("word_1", "word_2", "whole")):
            if target in ours:
                row[target] = ours[target]
                if theirs and position < len(theirs[index]):
                    row[f"paper_{target}"] = theirs[index][position]
        rows.append(row)
    return pl.DataFrame(rows)


def _by_measure(runs: list[PaperRun]) -> pl.DataFrame:
    """Return r for the whole expression, by the mean, on every set with all measures."""
    rated = [run for run in runs if "whole" in run.gold.targets and len(run.features) > 1]
    columns = {run.gold.name: [_correlations(run, m)["whole"] for m in MEASURES] for run in rated}
    return pl.DataFrame({"measure": MEASURES, **columns})


def _single_languages(runs: list[tuple[PaperRun, str]]) -> pl.DataFrame:
    """Sections 7 and 8 give the best language alone, and whether coverage makes one useful."""
    rows = []
    for run, target in runs:
        merits = _language_merits(run, target).drop_nulls()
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


def _by_language_count(run: PaperRun) -> pl.DataFrame:
    most = len(run.features["lcs"].details["eligible"][0])
    counts = [n for n in (1, 2, 3, 5, 7, 10, 15, 20, 30) if n < most] + [most]
    figures = [_correlations(run, count=count)["whole"] for count in counts]
    return pl.DataFrame({"languages": counts, "pearson": figures})


def _large_errors(run: PaperRun) -> pl.DataFrame:
    """Section 9 has the errors above 2.5 on the scale of 0 to 5. The paper's four are added."""
    predicted = run.cross_validate()[0]["whole"].values.mean(axis=0)
    rows = run.gold.items.select("mwe", human=5 * col("score"), predicted=pl.Series(5 * predicted))
    rows = rows.with_columns(error=(col("predicted") - col("human")).abs())
    rows = rows.with_columns(
        above_limit=col("error") > 2.5, in_paper=col("mwe").is_in(list(published.ERRORS))
    )
    return rows.filter(col("above_limit") | col("in_paper")).sort(-col("error"), "mwe")


def _with_corpus(run: PaperRun, corpus: Prediction) -> pl.DataFrame:
    """Table 7 averages the paper's method with the distributional one."""
    ratings, rows = run.gold.ratings.whole, []
    for measure, (alone, averaged) in published.TABLE_7.items():
        ours = run.cross_validate(measure)[0]["whole"]
        rows.append(
            {
                "measure": measure,
                "string": mean_pearson(ours.values, ratings),
                "paper_string": alone,
                "corpus": mean_pearson(corpus.values, ratings),
                "paper_corpus": published.DISTRIBUTIONAL,
                "averaged": mean_pearson(ours.averaged_with(corpus).values, ratings),
                "paper_averaged": averaged,
            }
        )
    return pl.DataFrame(rows)


def _verb_classes(run: PaperRun) -> pl.DataFrame:
    """Table 8 classifies the verb as literal or not."""
    literal = run.gold.items[f"literal_{TARGETS['word_1']}"].to_numpy()
    ours = classification(run.cross_validate()[0]["word_1"].values, literal)
    return pl.DataFrame(
        {"figure": list(ours), "ours": ours.values(), "paper": [published.TABLE_8[k] for k in ours]}
    )
