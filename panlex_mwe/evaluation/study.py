"""Everything that `reproduce` measures: the paper's tables, and all methods on all data sets."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib.util import find_spec

import numpy as np
import polars as pl
from polars import col

from panlex_mwe.client import Lexicon
from panlex_mwe.errors import DataError, PanlexError
from panlex_mwe.evaluation import paper_tables as tables
from panlex_mwe.evaluation import published
from panlex_mwe.evaluation.evaluate import figures, item_rows, signature
from panlex_mwe.evaluation.gold import PUBLISHED, Gold, MissingGold, load_gold
from panlex_mwe.evaluation.paper_run import PaperRun, run_paper
from panlex_mwe.evaluation.predictions import Prediction, Predictions, from_paper, predict
from panlex_mwe.files import StrPath
from panlex_mwe.ingest.demo import DEMO_NAME
from panlex_mwe.progress import Progress
from panlex_mwe.scoring.explain import Explanation, explain_each
from panlex_mwe.scoring.settings import MEASURES, Settings

log = logging.getLogger(__name__)

_WORST = 6


@dataclass
class Study:
    lexicon: dict[str, str]
    credits: dict[str, str]
    """Who rated each data set that was used."""
    main: str = ""
    """The data set behind Tables 2 and 5, if there is one."""
    tables: dict[str, pl.DataFrame] = field(default_factory=dict)
    not_run: list[str] = field(default_factory=list)
    worst: list[tuple[dict[str, object], Explanation]] = field(default_factory=list)

    def skip(self, what: str, why: object) -> None:
        self.not_run.append(f"{what}: {why}")
        log.warning("not run: %s: %s", what, why)


def _golds(study: Study, lexicon: Lexicon, gold_dir: StrPath | None) -> dict[str, Gold]:
    golds = {}
    for name, source in PUBLISHED.items():
        if name == "demo" and lexicon.name != DEMO_NAME:
            continue
        try:
            gold = load_gold(name, gold_dir)
        except MissingGold:
            what = "bannard, and so Tables 3, 4, 6 and 8" if name == "bannard" else name
            study.skip(what, f"the gold folder has no {source.file}")
            continue
        if lexicon.varieties.present([source.language]):
            golds[name], study.credits[name] = gold, source.credit
        else:
            study.skip(name, f"the lexicon has no words in {source.language}")
    if not golds:
        raise DataError(
            "no gold set to evaluate on; run `panlex-mwe download gold`, or give --gold-dir"
        )
    return golds


def _joined(first: Predictions, second: Predictions) -> Predictions:
    def join(a: Prediction, b: Prediction) -> Prediction:
        confidence = (
            None
            if a.confidence is None or b.confidence is None
            else np.r_[a.confidence, b.confidence]
        )
        return Prediction(np.hstack([a.values, b.values]), np.r_[a.covered, b.covered], confidence)

    return {target: join(first[target], second[target]) for target in first}


def conduct(
    lexicon: Lexicon,
    gold_dir: StrPath | None,
    corpus: Sequence[StrPath],
    semantic: bool,
    seed: int,
    progress: Progress,
) -> Study:
    study = Study(dict(lexicon.info().drop_nulls().iter_rows()), {})
    golds = _golds(study, lexicon, gold_dir)
    methods = ["paper", "lexical"]
    if corpus:
        Settings("corpus", corpus=corpus)
        methods.append("corpus")
    else:
        study.skip("the corpus method, and so Table 7", "no --corpus was given")
    if semantic and find_spec("sentence_transformers"):
        methods.append("semantic")
    else:
        study.skip(
            "the semantic method", "its extra is not installed" if semantic else "it was turned off"
        )

    def settings(method: str, gold: Gold) -> Settings:
        return Settings(
            method, gold.language or "eng", corpus=corpus if method == "corpus" else None
        )

    runs: dict[str, PaperRun] = {}
    found: dict[tuple[str, str], Predictions] = {}
    jobs = [(g, m) for m in methods for g in golds.values() if m != "corpus" or g.language == "eng"]
    failed = set()
    for done, (gold, method) in enumerate(jobs):
        progress("evaluate", done, len(jobs))
        try:
            if method == "paper":
                runs[gold.name] = run_paper(lexicon, gold, settings(method, gold), MEASURES)
            elif method not in failed:
                found[gold.name, method] = predict(lexicon, gold, settings(method, gold), seed)
        except PanlexError as error:
            if method in ("lexical", "corpus"):
                raise
            failed.add(method)
            study.skip(
                f"{method} on {gold.name}" if method == "paper" else f"the {method} method", error
            )
    if {"reddy", "compounds90"} <= golds.keys():
        golds["reddy++"] = load_gold("reddy++", gold_dir)
        if {"reddy", "compounds90"} <= runs.keys():
            runs["reddy++"] = runs["reddy"].followed_by(runs["compounds90"], golds["reddy++"])
        for method in methods:
            if {("reddy", method), ("compounds90", method)} <= found.keys():
                found["reddy++", method] = _joined(
                    found["reddy", method], found["compounds90", method]
                )
    found |= {(name, "paper"): from_paper(run, "lcs", "mean", seed) for name, run in runs.items()}

    results, items = [], []
    for gold, method in ((g, m) for g in golds.values() for m in methods if (g.name, m) in found):
        rival = None if method == "paper" else found.get((gold.name, "paper"))
        try:
            rows = figures(gold, method, found[gold.name, method], seed, rival)
        except DataError as error:
            study.skip(f"{method} on {gold.name}", error)
            continue
        results.append(
            rows.with_columns(
                signature=pl.lit(signature(lexicon, gold, settings(method, gold), seed))
            )
        )
        items.append(item_rows(gold, method, found[gold.name, method]))
    if not results:
        raise DataError("the lexicon has too few of the rated expressions to evaluate any method")
    study.tables["methods"] = pl.concat(results, how="diagonal_relaxed").select(
        pl.exclude("signature"), "signature"
    )
    study.tables["predictions"] = pl.concat(items)
    study.tables["calibration"] = _calibration(study.tables["predictions"])
    _paper_tables(study, runs, found, seed)
    study.worst = _worst_errors(lexicon, study.tables["predictions"], golds)
    progress("evaluate", len(jobs), len(jobs))
    return study


def _paper_tables(
    study: Study, runs: dict[str, PaperRun], found: dict[tuple[str, str], Predictions], seed: int
) -> None:
    made, singles = study.tables, []
    if main := runs.get("reddy") or runs.get("demo"):
        study.main = main.gold.name
        made["table2"] = tables.chosen_languages(main, "whole", published.TABLE_2, seed)
        made["table5"] = tables.variants(
            main, list(main.gold.targets), list(published.TABLE_5), seed
        )
        made["errors"] = tables.large_errors(main, seed)
        made["coverage"] = tables.language_merits(main, "whole")
        made["language_count"] = tables.by_language_count(main, seed)
        if corpus := found.get((main.gold.name, "corpus")):
            made["table7"] = tables.with_corpus(main, corpus["whole"], seed)
        singles.append((main, "whole"))
    else:
        study.skip(
            "Tables 2 and 5, and the errors of section 9", "they need the paper's method on reddy"
        )
    if (bannard := runs.get("bannard")) and "word_1" in bannard.gold.targets:
        made["table3"] = tables.chosen_languages(bannard, "word_1", published.TABLE_3, seed)
        if "word_2" in bannard.gold.targets:
            made["table4"] = tables.chosen_languages(bannard, "word_2", published.TABLE_4, seed)
        made["table6"] = tables.variants(
            bannard, list(bannard.gold.targets), list(published.TABLE_6), seed
        )
        made["table8"] = tables.verb_classes(bannard, seed)
        singles.append((bannard, "word_1"))
    if mccarthy := runs.get("mccarthy"):
        made["mccarthy"] = tables.variants(mccarthy, ["whole"], None, seed)
    if singles:
        made["single_languages"] = tables.single_languages(singles)
    if runs:
        made["measures"] = tables.by_measure(list(runs.values()), seed)


def _scored_wholes(predictions: pl.DataFrame) -> pl.DataFrame:
    rows = predictions.filter(col("target") == "whole", col("dataset") != "reddy++", "covered")
    return rows.drop_nulls("confidence").with_columns(error=(col("prediction") - col("gold")).abs())


def _calibration(predictions: pl.DataFrame) -> pl.DataFrame:
    """Does 0.5 divide as people do, and is the more confident half nearer the ratings?"""
    said, rated = col("prediction") > 0.5, col("gold") > 0.5
    confident = col("confidence") > col("confidence").median()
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
        )
    )


def _worst_errors(
    lexicon: Lexicon, predictions: pl.DataFrame, golds: dict[str, Gold]
) -> list[tuple[dict[str, object], Explanation]]:
    rows = _scored_wholes(predictions).filter(col("method") == "lexical")
    rows = rows.sort(-col("error"), "mwe").head(_WORST)
    rows = rows.with_columns(
        source=col("dataset").replace_strict({n: g.language for n, g in golds.items()})
    )
    explained: dict[str, Explanation] = {}
    for (source,), group in rows.group_by("source"):
        each = explain_each(
            lexicon, group.select("mwe"), Settings("lexical", source, held_out=True)
        )
        explained |= dict(zip(group["mwe"], each, strict=True))
    return [(row, explained[row["mwe"]]) for row in rows.iter_rows(named=True)]
