"""Human ratings: the published sets, and users' own tables."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl

from panlex_mwe.errors import DataError, UsageError
from panlex_mwe.files import DATA, StrPath, data_folder
from panlex_mwe.tables.frames import word_columns
from panlex_mwe.tables.grid import read_text
from panlex_mwe.tables.read import Table, TableOptions, frame_table, read_table

TARGETS = {"whole": "score", "word_1": "score_1", "word_2": "score_2"}
FEWEST_ITEMS = 10
Scale = tuple[float, float]


class MissingGold(DataError):
    """A published set is not in the gold folder."""


@dataclass(frozen=True)
class Gold:
    """`items` has `mwe`, perhaps `word_1` …, and for each target two columns.

    The ratings (`score`, `score_1`, `score_2`) run from 0 (idiomatic) to 1 (literal), whatever
    `scale` they were given on, and `literal_score` and so on hold their classes.
    """

    name: str
    items: pl.DataFrame
    scale: Scale
    language: str | None = None
    phrasal_verbs: bool = False

    @property
    def targets(self) -> dict[str, str]:
        return {target: column for target, column in TARGETS.items() if column in self.items}

    @property
    def expressions(self) -> pl.DataFrame:
        return self.items.select("mwe", *word_columns(self.items))

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.items.write_csv(float_precision=6).encode()).hexdigest()[:8]


def _table(path: Path, rows: list[tuple[int, list[str]]], columns: list[str]) -> Table:
    for line, cells in rows:
        if len(cells) != len(columns):
            raise DataError(f"{path}, line {line}: this is not the published file's layout")
    frame = pl.DataFrame([c for _, c in rows], dict.fromkeys(columns, pl.String), orient="row")
    return Table(str(path), frame, [line for line, _ in rows])


def _reddy(path: Path) -> Table:
    rows = []
    for line, text in enumerate(read_text(path, None).splitlines(), 1):
        if (cells := text.split()) and not text.startswith("#"):
            mwe = " ".join(word.removesuffix("-n") for word in cells[:2])
            rows.append((line, [mwe, *cells[2:7:2]]))
    return _table(path, rows, ["mwe", "score_1", "score_2", "score"])


def _published(path: Path, **columns: str) -> Table:
    table = read_table(path, "mwe", TableOptions(columns))
    frame = table.frame.select(*columns).with_columns(pl.col("mwe").str.replace_all("_", " "))
    return replace(table, frame=frame)


def _compounds90(path: Path) -> Table:
    return _published(
        path,
        mwe="compound_surface",
        score="compositionality",
        score_1="avgModifier",
        score_2="avgHead",
    )


def _pt_comp(path: Path) -> Table:
    return _published(path, mwe="compound", score="CompType")


def read_mccarthy(path: Path) -> Table:
    """The mean of the three judges, for the verbs to which all three gave a plain number."""
    ratings: dict[str, dict[int, int]] = defaultdict(dict)
    for judge in (1, 2, 3):
        for text in read_text(path.with_name(f"Judge{judge}"), None).splitlines():
            if found := re.fullmatch(r"\s*\d+\s*:\s*(\S+)\s*:\s*\d+\s*:\s*(\d+)[:\s]*", text):
                ratings[found[1].replace("+", " ")][judge] = int(found[2])
    rows = [[mwe, str(sum(by.values()) / 3)] for mwe, by in ratings.items() if len(by) == 3]
    return _table(path, list(enumerate(rows, 1)), ["mwe", "score"])


def _own(path: Path) -> Table:
    return read_table(path, "mwe")


@dataclass(frozen=True)
class Published:
    file: str
    read: Callable[[Path], Table]
    scale: Scale
    credit: str
    language: str = "eng"
    phrasal_verbs: bool = False


PUBLISHED = {
    "reddy": Published(
        "reddy/MeanAndDeviations.clean.txt", _reddy, (0, 5), "Reddy, McCarthy and Manandhar 2011"
    ),
    "compounds90": Published(
        "cordeiro/compounds90.txt",
        _compounds90,
        (0, 5),
        "Ramisch et al. 2016; Cordeiro et al. 2019",
    ),
    "mccarthy": Published(
        "mccarthy/Judge1", read_mccarthy, (0, 10), "McCarthy, Keller and Carroll 2003", "eng", True
    ),
    "pt-comp": Published(
        "nctti/data_pt.tsv", _pt_comp, (0, 5), "Cordeiro et al. 2019; Garcia et al. 2021", "por"
    ),
    "bannard": Published("bannard/bannard.tsv", _own, (0, 1), "Bannard 2006", "eng", True),
    "demo": Published(str(DATA / "demo-ratings.tsv"), _own, (0, 5), "model-labelled, for the demo"),
}
NAMES = [*PUBLISHED, "reddy++"]


def gold_folder(path: StrPath | None) -> Path:
    return Path(path) if path else data_folder() / "gold"


def files_of(datasets: Iterable[object], gold_dir: StrPath | None) -> list[Path]:
    """The files that reading these data sets may open, so that no output is written over one."""
    own = [Path(dataset) for dataset in datasets if isinstance(dataset, str | Path)]
    return own + [gold_folder(gold_dir) / published.file for published in PUBLISHED.values()]


def load_gold(
    dataset: StrPath | pl.DataFrame,
    gold_dir: StrPath | None = None,
    scale: Scale | None = None,
    options: TableOptions | None = None,
) -> Gold:
    """A published set by name, or a table with `mwe` and ratings.

    `scale` gives the ratings of the most idiomatic and the most literal, in that order.
    """
    if isinstance(dataset, pl.DataFrame):
        return Gold("frame", *_ratings(frame_table(dataset, "the ratings"), scale))
    name = str(dataset).lower()
    if name == "reddy++":
        halves = [load_gold(half, gold_dir) for half in ("reddy", "compounds90")]
        return replace(halves[0], name=name, items=pl.concat(half.items for half in halves))
    if published := PUBLISHED.get(name):
        path = gold_folder(gold_dir) / published.file
        if not path.exists():
            how = f"`panlex-mwe download {name}` fetches it"
            how = "it has no public copy, so put yours there" if name == "bannard" else how
            raise MissingGold(f"{name} is not at {path}: {how}")
        items, used = _ratings(published.read(path), published.scale)
        return Gold(name, items, used, published.language, published.phrasal_verbs)
    if str(dataset) != "-" and not Path(dataset).exists():
        raise DataError(f"{dataset} is neither a file nor one of {', '.join(NAMES)}")
    items, used = _ratings(read_table(dataset, "mwe", options), scale)
    return Gold(Path(dataset).stem, items, used)


def _usual_scale(table: Table, values: pl.Series) -> Scale:
    """The narrowest of the usual scales that holds the ratings."""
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
    """Each expression once, since a twin in a training fold would give its rating away."""
    same = pl.col("mwe").str.normalize().str.to_lowercase().str.replace_all("’", "'")
    same = same.str.replace_all(r"[\s_-]+", " ").str.strip_chars()
    rows = items.with_row_index().with_columns(key=same)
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
