"""Ratings, from a published set or a user's own table, checked and put on one scale."""

import hashlib
import os
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl

from panlex_mwe.database.connection import Connection
from panlex_mwe.errors import DataError, UsageError
from panlex_mwe.evaluation.datasets import DATASETS, NAMES, UNIONS, Scale, gold_folder
from panlex_mwe.evaluation.predictions import TARGETS
from panlex_mwe.files import StrPath
from panlex_mwe.scoring.arrays import Ratings
from panlex_mwe.tables.frames import word_columns
from panlex_mwe.tables.read import Table, TableOptions, frame_table, read_table

FEWEST_ITEMS = 10
Datasets = StrPath | pl.DataFrame | Sequence[StrPath | pl.DataFrame | None]


class MissingGold(DataError):
    """A published set is not in the gold folder."""


@dataclass(frozen=True)
class Gold:
    """A data set that is ready to evaluate on.

    Attributes:
        name: Its name in tables.
        items: `mwe`, perhaps `word_1` and so on, and two columns for each target. The ratings
            (`score`, `score_1`, `score_2`) run from 0 (idiomatic) to 1 (literal), and
            `literal_score` and so on hold their classes.
        scale: The scale on which the ratings were given.
        language: The language of the expressions.
        phrasal_verbs: Whether the expressions are phrasal verbs.
        in_tables: Whether the paper's tables are computed on it.
    """

    name: str
    items: pl.DataFrame
    scale: Scale
    language: str = "eng"
    phrasal_verbs: bool = False
    in_tables: bool = False

    @property
    def targets(self) -> dict[str, str]:
        """The targets that were rated, and the column of each."""
        return {target: column for target, column in TARGETS.items() if column in self.items}

    @property
    def expressions(self) -> pl.DataFrame:
        """The items without their ratings, as scoring takes them."""
        return self.items.select("mwe", *word_columns(self.items))

    @property
    def ratings(self) -> Ratings:
        """The ratings as arrays, with NaN for a target that was not rated."""
        unrated = {c: float("nan") for c in TARGETS.values() if c not in self.items}
        columns = self.items.with_columns(**unrated).select(*TARGETS.values()).to_numpy()
        return Ratings(columns[:, 0], columns[:, 1:])

    @property
    def digest(self) -> str:
        """A short hash of the items and their ratings."""
        return hashlib.sha256(self.items.write_csv(float_precision=6).encode()).hexdigest()[:8]


def _listed(datasets: Datasets) -> list[StrPath | pl.DataFrame]:
    if isinstance(datasets, str | os.PathLike | pl.DataFrame):
        return [datasets]
    return [dataset for dataset in datasets if dataset is not None]


def files_of(datasets: Datasets, gold_dir: StrPath | None) -> list[Path]:
    """Return the files that reading these data sets may open, so that no output replaces one."""
    own = [Path(dataset) for dataset in _listed(datasets) if not isinstance(dataset, pl.DataFrame)]
    return own + [gold_folder(gold_dir) / dataset.file for dataset in DATASETS.values()]


def load_golds(
    datasets: Datasets,
    gold_dir: StrPath | None,
    scale: Scale | None,
    options: TableOptions,
    source: str | None,
    phrasal_verbs: bool,
) -> list[Gold]:
    """Load one data set or several, as `load_gold` does. `phrasal_verbs` marks all as such."""
    listed = _listed(datasets)
    if not listed:
        raise UsageError("name a data set")
    if scale and all(isinstance(name, str) and name.lower() in NAMES for name in listed):
        raise UsageError("--scale is for your own tables: the published sets have their own")
    golds = [load_gold(one, gold_dir, scale, options, source or "eng") for one in listed]
    return [replace(gold, phrasal_verbs=gold.phrasal_verbs or phrasal_verbs) for gold in golds]


def load_gold(
    dataset: StrPath | pl.DataFrame,
    gold_dir: StrPath | None = None,
    scale: Scale | None = None,
    options: TableOptions | None = None,
    source: str = "eng",
) -> Gold:
    """Load a published set by its name, or a table with `mwe` and ratings.

    Args:
        dataset: A name, a file or a frame.
        gold_dir: Where the published sets are.
        scale: A table's ratings for the most idiomatic and the most literal, in that order.
        options: How to read a table.
        source: The language of a table.
    """
    if isinstance(dataset, pl.DataFrame):
        return Gold("frame", *_ratings(frame_table(dataset, "the ratings"), scale), source)
    name = str(dataset).lower()
    if name in UNIONS:
        halves = [load_gold(half, gold_dir) for half in UNIONS[name]]
        return replace(halves[0], name=name, items=pl.concat(half.items for half in halves))
    if entry := DATASETS.get(name):
        path = gold_folder(gold_dir) / entry.file
        if not path.exists():
            how = f"`panlex-mwe download {name}` fetches it"
            how = how if entry.url else "it has no public copy, so put yours there"
            raise MissingGold(f"{name} is not at {path}: {how}")
        items, used = _ratings(entry.read(path), entry.scale)
        return Gold(name, items, used, entry.language, entry.phrasal_verbs, entry.in_tables)
    if str(dataset) != "-" and not Path(dataset).exists():
        raise DataError(f"{dataset} is neither a file nor one of {', '.join(NAMES)}")
    return Gold(Path(dataset).stem, *_ratings(read_table(dataset, "mwe", options), scale), source)


def _usual_scale(table: Table, values: pl.Series) -> Scale:
    """Return the narrowest of the usual scales that holds the ratings."""
    for high in (1, 5, 10):
        if values.is_between(0, high).all():
            # One stray 7 among ratings of 0 to 5 is a slip, not a wider scale.
            narrower = {5: 1, 10: 5}.get(high)
            if narrower is None or (values > narrower).sum() > max(len(values) // 20, 1):
                return 0, high
            return 0, narrower
    if values.is_between(0, 10).sum() >= 0.9 * len(values):
        return _usual_scale(table, values.filter(values.is_between(0, 10)))
    raise DataError(f"{table.name}: the ratings are not within 0 to 10; give --scale LOW HIGH")


def _ratings(table: Table, scale: Scale | None) -> tuple[pl.DataFrame, Scale]:
    frame = table.frame
    if scale and not (scale[0] != scale[1] and abs(scale[0] - scale[1]) < float("inf")):
        raise UsageError("--scale needs two different numbers")
    if len(empty := frame["mwe"].is_null().arg_true()):
        raise table.fault(empty[0], "the expression is empty")
    rated = {column: table.numbers(column) for column in TARGETS.values() if column in frame}
    scale = scale or (_usual_scale(table, pl.concat(rated.values())) if rated else (0, 1))
    low, high = scale
    columns: dict[str, pl.Series] = {}
    for column in TARGETS.values():
        if column in rated:
            share = (rated[column] - low) / (high - low)
            if len(off := (~share.is_between(-1e-9, 1 + 1e-9)).arg_true()):
                found = (
                    f"{column} is {rated[column][off[0]]:g}, off the scale of {low:g} to {high:g}"
                )
                raise table.fault(off[0], f"{found}; correct it, or give --scale LOW HIGH")
            columns |= {column: share, f"literal_{column}": share > 0.5}
        elif column.replace("score", "yes") in frame:
            columns |= _from_counts(table, column)
    if not columns:
        raise DataError(
            f"{table.name} has no column score, score_1, score_2 or yes_1; "
            "name one with --column score=NAME"
        )
    items = frame.select("mwe", *word_columns(frame)).with_columns(**columns)
    return _checked(table, items), scale


def _from_counts(table: Table, column: str) -> dict[str, pl.Series]:
    names = [column.replace("score", answer) for answer in ("yes", "no", "unsure")]
    if names[1] not in table.frame:
        raise DataError(f"{table.name} has {names[0]} but no {names[1]}")
    counts = pl.DataFrame([table.numbers(name) for name in names if name in table.frame])
    total = counts.sum_horizontal()
    if len(bad := ((counts.min_horizontal() < 0) | (total == 0)).arg_true()):
        raise table.fault(bad[0], f"{', '.join(counts.columns)} must count at least one judgement")
    yes, no = counts[names[0]], counts[names[1]]
    return {column: yes / total, f"literal_{column}": yes > no}


def _checked(table: Table, items: pl.DataFrame) -> pl.DataFrame:
    """Keep each expression once, since a copy in a training fold would give its rating away."""
    with closing(Connection()) as db:
        forms = db.frame(db.query("steps/fold", texts=items["mwe"].to_list()))["form"]
    rows = items.with_row_index().with_columns(key=forms)
    rows = rows.unique(
        ["key", *(c for c in items.columns if "score" in c)], keep="first", maintain_order=True
    )
    if len(again := rows.filter(~pl.col("key").is_first_distinct())):
        raise table.fault(again["index"][0], f"{again['mwe'][0]!r} is rated twice, differently")
    if len(rows) < FEWEST_ITEMS:
        raise DataError(
            f"{table.name} has {len(rows)} items; evaluation needs {FEWEST_ITEMS} or more"
        )
    for column in set(TARGETS.values()) & set(rows.columns):
        if rows[column].n_unique() == 1:
            raise DataError(
                f"{table.name}: the ratings in {column} are all equal, so nothing can correlate"
            )
    return rows.drop("index", "key")
