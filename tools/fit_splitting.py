"""Fit the compound splitter's trees to the training labels, and write `data/splitting.json`.

Usage: python tools/fit_splitting.py DATABASE

It also prints cross-validated shares, by which a change to the evidence can be judged.
"""

import json
import sys
import zlib
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from polars import col
from sklearn.ensemble import HistGradientBoostingClassifier

import panlex_mwe as pm
from panlex_mwe.lookup.compounds import SCREENED, best_cuts
from panlex_mwe.lookup.lemmas import Lemmas
from panlex_mwe.lookup.splitting.features import described_cuts
from panlex_mwe.lookup.splitting.joining import DATA, joining
from panlex_mwe.lookup.splitting.translations import with_translations
from panlex_mwe.lookup.splitting.trees import Trees, feature_matrix
from panlex_mwe.lookup.splitting.vocabulary import Vocabulary, vocabulary

LABELS = Path(__file__).parents[1] / "benchmarks/labels/splits-train.tsv"
DEPTH = 4
FOLDS = 5
# The rank from which a word would be in a small dictionary.
COMMON = 0.8
# Each word is seen as the lexicon has it, as if the lexicon lacked it, as if the lexicon were too
# small to show which parts are productive, and in the demo.
WEIGHTS = {"listed": 1.0, "missing": 0.3, "sparse": 0.5, "demo": 1.0}

# 1 marks a feature that can only speak for a cut, -1 one that can only speak against it.
SPELLING = {
    "front_length": 1, "back_length": 1, "shorter_length": 1, "length": 0,
    "syllabic": 0, "unspaced": 0, "compounding": 0, "linking": 0, "known_pieces": 0,
    "unchanged_rival": -1,
    "stem_rank": 0, "first_margin": 1, "last_margin": 1, "linked": 0,
    "first_change": 0, "last_change": -1, "inflected": -1, "spaced": 1,
    "first_rank": 1, "last_rank": 1, "weaker_rank": 1, "whole_rank": 0,
    "rank_gain": 1, "meanings_gain": 1, "strength_margin": 1,
    "front_compounds": 0, "back_compounds": 0, "fewer_compounds": 1,
    "front_compound_share": 1, "back_compound_share": 1, "compound_share": 1, "share_margin": 1,
    "front_twin_share": 1, "back_twin_share": 1, "lower_twin_share": 1,
    "first_affix_share": -1, "last_affix_share": -1, "first_case": 0, "last_case": 0,
    "first_load": -1, "last_load": -1, "first_phrase_share": 1, "last_phrase_share": 1,
    "beyond_suffix": 1, "beyond_prefix": 1, "suffix_base_rank": -1, "prefix_base_rank": -1,
}  # fmt: skip
TRANSLATIONS = {
    "languages": 0, "borrowed_share": -1, "phrase_share": 1, "translation_bytes": 1,
    "first_echo": 1, "last_echo": 1, "weaker_echo": 1, "total_echo": 1, "both_echo": 1,
    "no_echo": -1, "echo_margin": 1, "first_same": 0, "last_same": 0,
}  # fmt: skip


def examples(lexicon: pm.Lexicon, labels: pl.DataFrame, view: str) -> pl.DataFrame:
    """Return every candidate cut of the labelled words, with its evidence and if it is `right`."""
    graph, frames = lexicon.graph, []
    for (language,), words in labels.group_by("language"):
        for variety in graph.varieties.present([f"{language}-000"]):
            lemmas, known = Lemmas(graph.entries, variety), vocabulary(graph, variety)
            known = as_sparse(known, words["word"]) if view == "sparse" else known
            cuts = described_cuts(
                words["word"], known, joining(variety), lemmas, as_missing=view == "missing"
            )
            cuts = with_translations(graph, cuts, variety).join(
                words, left_on="form", right_on="word"
            )
            right = [is_right(cut, lemmas) for cut in cuts.iter_rows(named=True)]
            frames.append(cuts.with_columns(right=pl.Series(right, dtype=bool), view=pl.lit(view)))
    return pl.concat(frames, how="vertical_relaxed")


def as_sparse(known: Vocabulary, labelled: pl.Series) -> Vocabulary:
    """Return `known` as a small dictionary has it: the common words, once each, and no counts."""
    words = known.words.filter((col("rank") >= COMMON) | col("word").is_in(labelled.implode()))
    words = words.with_columns(col("opens", "closes") * 0, meanings=1, rank=1.0)
    return Vocabulary(words, known.spaced.clear(), known.fronts.clear(), known.backs.clear())


def is_right(cut: dict[str, Any], lemmas: Lemmas) -> bool:
    """Return whether a cut has the labelled parts in any form, or the first as its bare stem."""

    def forms(word: str) -> set[str]:
        return {word, *(lemma.text.lower() for lemma in lemmas.of(word) if not lemma.unsure)}

    if cut["parts"] == "-":
        return False
    first, last = cut["parts"].split()
    stem = cut["first"] == cut["front"] and first.startswith(cut["front"])
    same_first = stem or forms(cut["first_word"]) & forms(first)
    return bool(same_first and forms(cut["last_word"]) & forms(last))


def fit(cuts: pl.DataFrame, directions: dict[str, int], trees: int) -> dict[str, Any]:
    """Return so many `trees` over the features in `directions`, as `Trees.from_json` reads them."""
    model = HistGradientBoostingClassifier(
        max_iter=trees,
        learning_rate=15 / trees,
        max_depth=DEPTH,
        max_features=0.25,
        l2_regularization=3,
        monotonic_cst=list(directions.values()),
        early_stopping=False,
        random_state=0,
    )
    weights = cuts["view"].replace_strict(WEIGHTS).to_numpy()
    model.fit(feature_matrix(cuts, list(directions)), cuts["right"].to_numpy(), weights)
    # scikit-learn has no public way to read these trees.
    tested, thresholds, leaves = zip(
        *(complete(t.nodes) for (t,) in model._predictors), strict=True
    )
    return {
        "features": list(directions),
        "bias": round(model._baseline_prediction.item(), 4),
        "tested": tested,
        "thresholds": thresholds,
        "leaves": leaves,
    }


def complete(nodes: np.ndarray) -> tuple[list[int], list[float], list[float]]:
    """Return a tree's tests, thresholds and leaves, with early leaves repeated to full depth."""
    tested, thresholds, level = [], [], [nodes[0]]
    for _ in range(DEPTH):
        tested += [int(node["feature_idx"]) for node in level]
        thresholds += [float(f"{node['num_threshold']:.6g}") for node in level]
        level = [
            node if node["is_leaf"] else nodes[node[side]]
            for node in level
            for side in ("left", "right")
        ]
    return tested, thresholds, [round(float(node["value"]), 4) for node in level]


def fit_both(cuts: pl.DataFrame) -> dict[str, dict[str, Any]]:
    """Return the model that screens cuts, and the one that judges them."""
    return {"screen": fit(cuts, SPELLING, 60), "judge": fit(cuts, SPELLING | TRANSLATIONS, 300)}


def cross_validate(cuts: pl.DataFrame) -> pl.DataFrame:
    """Return the best cut of each word in each view, by trees that were fitted on other words."""
    folds = pl.Series([zlib.crc32(form.encode()) % FOLDS for form in cuts["form"]])
    scored = []
    for fold in range(FOLDS):
        stored = fit_both(cuts.filter(folds != fold))
        screen, judge = (Trees.from_json(stored[name]) for name in ("screen", "judge"))
        held = cuts.filter(folds == fold)
        passed = screen.probability(held) >= SCREENED
        scored.append(held.with_columns(probability=judge.probability(held) * passed))
    groups = pl.concat(scored).group_by("language", "view")
    return pl.concat(best_cuts(group, language) for (language, _), group in groups)


def summarise(best: pl.DataFrame) -> pl.DataFrame:
    """Return the shares of compounds split rightly, and of simple words kept whole."""
    english = col("language") == "eng"
    split, simple = col("accepted"), col("parts") == "-"
    shares = best.group_by("view", english=english).agg(
        compounds=(split & col("right")).filter(~simple).mean(),
        simple=(~split).filter(simple).mean(),
    )
    return shares.sort("view", "english")


def all_examples(database: str) -> pl.DataFrame:
    """Return the examples of every view, in a fixed order."""
    labels = pl.read_csv(LABELS, separator="\t", comment_prefix="#")
    with pm.Lexicon(database) as lexicon, pm.Lexicon.demo() as demo:
        views = [examples(demo if view == "demo" else lexicon, labels, view) for view in WEIGHTS]
    cuts = pl.concat(views, how="vertical_relaxed")
    return cuts.sort("view", "language", "form", "front", "first", "last")


if __name__ == "__main__":
    training = all_examples(sys.argv[1])
    print(summarise(cross_validate(training)))
    text = json.dumps(fit_both(training), separators=(",", ":"))
    (DATA / "splitting.json").write_text(text + "\n", encoding="utf-8")
