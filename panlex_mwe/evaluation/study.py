"""Everything that `reproduce` measures: the paper's tables, and all methods on all data sets."""

import itertools
import logging
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import polars as pl
from polars import col

from panlex_mwe.client import Lexicon
from panlex_mwe.errors import DataError, MethodUnavailable, TooLittleEvidence
from panlex_mwe.evaluation.datasets import DATASETS, UNIONS
from panlex_mwe.evaluation.gold import Gold, MissingGold, load_gold
from panlex_mwe.evaluation.paper.run import PaperRun, run_paper
from panlex_mwe.evaluation.paper.tables import paper_tables
from panlex_mwe.evaluation.result import Result, predict_gold
from panlex_mwe.files import StrPath
from panlex_mwe.ingest.demo import DEMO_NAME
from panlex_mwe.progress import Progress
from panlex_mwe.scoring.explain import Explanation, explain
from panlex_mwe.scoring.method import Method
from panlex_mwe.scoring.methods.corpus import Corpus
from panlex_mwe.scoring.methods.paper.method import Paper
from panlex_mwe.scoring.methods.registry import DEFAULT_METHOD
from panlex_mwe.scoring.verdicts import verdict

log = logging.getLogger(__name__)

_WORST = 6


@dataclass
class Study:
    """All that the report shows.

    Attributes:
        lexicon: What `info` says about the database.
        credits: Who rated each data set that was used.
        main: The data set behind Tables 2 and 5, if there is one.
        tables: Each table, by the name of its file.
        not_run: What was left out, and why.
        worst: The default method's largest errors, each with its evidence.
    """

    lexicon: dict[str, str]
    credits: dict[str, str] = field(default_factory=dict)
    main: str = ""
    tables: dict[str, pl.DataFrame] = field(default_factory=dict)
    not_run: list[str] = field(default_factory=list)
    worst: list[tuple[dict[str, object], Explanation]] = field(default_factory=list)

    def skip(self, what: str, why: object) -> None:
        """Record and log that `what` was not run."""
        self.not_run.append(f"{what}: {why}")
        log.warning("not run: %s: %s", what, why)


def conduct(
    study: Study,
    lexicon: Lexicon,
    gold_dir: StrPath | None,
    methods: Sequence[Method],
    seed: int,
    progress: Progress,
) -> None:
    """Fill `study` with the paper's method, and then each of `methods`, on every data set.

    Args:
        study: Where the results go.
        lexicon: The open database.
        gold_dir: Where the data sets are.
        methods: The methods to compare with the paper's.
        seed: The seed of the folds and the bootstrap.
        progress: A function of a step's name, the units done and the total.
    """
    golds = _golds(study, lexicon, gold_dir)
    runs: dict[str, PaperRun] = {}
    results: dict[tuple[str, str], Result] = {}
    figures, unavailable, paper = [], set(), Paper()
    labelled = _labelled([paper, *methods])
    jobs = [(gold, *pair) for gold in golds.values() for pair in labelled.items()]
    for done, (gold, label, method) in enumerate(jobs):
        progress("evaluate", done, len(jobs))
        # The corpus that `reproduce` takes is English text.
        if label in unavailable or (isinstance(method, Corpus) and gold.language != "eng"):
            continue
        try:
            run = run_paper(lexicon, gold, seed) if method is paper else None
            result = predict_gold(lexicon, gold, method, seed, run.features["lcs"] if run else None)
            result = replace(result, label=label)
            figures.append(result.figures(lexicon, seed, results.get((gold.name, paper.name))))
        except MethodUnavailable as error:
            unavailable.add(label)
            study.skip(f"the {label} method", error)
        except TooLittleEvidence as error:
            study.skip(f"{label} on {gold.name}", str(error).removeprefix(f"{gold.name}: "))
        else:
            results[gold.name, label] = result
            runs |= {gold.name: run} if run else {}
    if not results:
        raise DataError("the lexicon has too few of the rated expressions to evaluate any method")

    compared = pl.concat(figures, how="diagonal_relaxed")
    predictions = pl.concat(result.item_rows() for result in results.values())
    study.tables["methods"] = compared.select(pl.exclude("signature", "against"), "signature")
    study.tables["predictions"] = predictions
    study.tables["calibration"] = _calibration(predictions)
    if main := runs.get("reddy") or runs.get("demo"):
        study.main = main.gold.name
    else:
        study.skip("Tables 2 and 5, and section 9", "they need the paper's method on reddy")
    corpus = results.get((study.main, Corpus.name))
    study.tables |= paper_tables(runs, main, corpus.predictions["whole"] if corpus else None)
    study.worst = _worst_errors(lexicon, predictions, golds)
    progress("evaluate", len(jobs), len(jobs))


def _labelled(methods: Sequence[Method]) -> dict[str, Method]:
    """Label each method by its name, and number those that share one, as a refitted method does."""
    labelled: dict[str, Method] = {}
    for method in methods:
        labels = (f"{method.name}-{n}" if n > 1 else method.name for n in itertools.count(1))
        labelled[next(label for label in labels if label not in labelled)] = method
    return labelled


def _golds(study: Study, lexicon: Lexicon, gold_dir: StrPath | None) -> dict[str, Gold]:
    golds = {}
    for name, dataset in DATASETS.items():
        if name == "demo" and lexicon.name != DEMO_NAME:
            continue
        try:
            gold = load_gold(name, gold_dir)
        except MissingGold:
            what = "bannard, and so Tables 3, 4, 6 and 8" if name == "bannard" else name
            study.skip(what, f"the gold folder has no {dataset.file}")
            continue
        if lexicon.varieties.present([dataset.language]):
            golds[name], study.credits[name] = gold, dataset.credit
        else:
            study.skip(name, f"the lexicon has no words in {dataset.language}")
    if not golds:
        raise DataError(
            "no gold set to evaluate on; run `panlex-mwe download gold`, or give --gold-dir"
        )
    unions = (name for name, halves in UNIONS.items() if golds.keys() >= set(halves))
    return golds | {name: load_gold(name, gold_dir) for name in unions}


def _scored_wholes(predictions: pl.DataFrame) -> pl.DataFrame:
    rows = predictions.filter(col("target") == "whole", ~col("dataset").is_in([*UNIONS]), "covered")
    return rows.drop_nulls("confidence").with_columns(error=(col("prediction") - col("gold")).abs())


def _calibration(predictions: pl.DataFrame) -> pl.DataFrame:
    """Show whether 0.5 divides as people do, and the more confident half is nearer the ratings."""
    said, rated = col("prediction") > 0.5, col("gold") > 0.5
    confident = col("confidence") > col("confidence").median()
    sure = verdict(col("prediction"), col("confidence")) != "unsure"
    return (
        _scored_wholes(predictions)
        .group_by("method", maintain_order=True)
        .agg(
            scored=pl.len(),
            called_literal=said.mean(),
            rated_literal=rated.mean(),
            agreement=(said == rated).mean(),
            error_confident_half=col("error").filter(confident).mean(),
            error_other_half=col("error").filter(~confident).mean(),
            not_unsure=sure.mean(),
            agreement_not_unsure=(said == rated).filter(sure).mean(),
        )
    )


def _worst_errors(
    lexicon: Lexicon, predictions: pl.DataFrame, golds: dict[str, Gold]
) -> list[tuple[dict[str, object], Explanation]]:
    rows = _scored_wholes(predictions).filter(col("method") == DEFAULT_METHOD)
    worst = []
    for row in rows.sort(-col("error"), "mwe").head(_WORST).iter_rows(named=True):
        gold = golds[row["dataset"]]
        item = gold.expressions.filter(mwe=row["mwe"])
        worst.append((row, explain(lexicon, item, source=gold.language)))
    return worst
