"""The published data sets. Each is one entry: where it is, how to check and read it, its scale."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl
from polars import col

from panlex_mwe.errors import DataError
from panlex_mwe.files import DATA, StrPath, data_folder
from panlex_mwe.tables.grid import read_grids, read_text
from panlex_mwe.tables.read import Table, TableOptions, read_table

Scale = tuple[float, float]


@dataclass(frozen=True)
class Dataset:
    """A set of ratings that has a name.

    Attributes:
        file: Its path in the gold folder.
        read: Reads that file as a table of `mwe` and any of `score`, `score_1` and `score_2`.
        scale: The ratings of the most idiomatic and the most literal expression.
        credit: Who rated it.
        url: Where to download it, if there is a public copy.
        sha256: The checksum of the download.
        members: If the download is a tar archive, the files to take from it.
        items: The number of items, which checks a download that has no checksum.
        language: The language of the expressions.
        phrasal_verbs: Whether `paper` and `corpus` take the verb's score for the whole.
        in_tables: Whether the paper's tables are computed on it.
    """

    file: str
    read: Callable[[Path], Table]
    scale: Scale
    credit: str
    url: str | None = None
    sha256: str | None = None
    members: tuple[str, ...] = ()
    items: int | None = None
    language: str = "eng"
    phrasal_verbs: bool = False
    in_tables: bool = False


def gold_folder(path: StrPath | None) -> Path:
    """Return `path`, or else the folder in which `download` puts the data sets."""
    return Path(path) if path else data_folder() / "gold"


def _table(path: Path, rows: list[tuple[int, list[str]]], columns: list[str]) -> Table:
    for line, cells in rows:
        if len(cells) != len(columns):
            raise DataError(f"{path}, line {line}: this is not the published file's layout")
    frame = pl.DataFrame([c for _, c in rows], dict.fromkeys(columns, pl.String), orient="row")
    return Table(str(path), frame, [line for line, _ in rows])


def _columns(**columns: str) -> Callable[[Path], Table]:
    """Return the reader of a plain table, given its own name for each of our columns."""

    def read(path: Path) -> Table:
        table = read_table(path, "mwe", TableOptions(columns))
        frame = table.frame.select(*columns).with_columns(col("mwe").str.replace_all("_", " "))
        return replace(table, frame=frame)

    return read


def _own_table(path: Path) -> Table:
    return read_table(path, "mwe")


def _reddy(path: Path) -> Table:
    rows = []
    for line, text in enumerate(read_text(path, None).splitlines(), 1):
        if (cells := text.split()) and not text.startswith("#"):
            mwe = " ".join(word.removesuffix("-n") for word in cells[:2])
            rows.append((line, [mwe, *cells[2:7:2]]))
    return _table(path, rows, ["mwe", "score_1", "score_2", "score"])


def _mccarthy(path: Path) -> Table:
    """Take the mean of the three judges, for the verbs to which all three gave a plain number."""
    ratings: dict[str, dict[int, int]] = defaultdict(dict)
    for judge in (1, 2, 3):
        for text in read_text(path.with_name(f"Judge{judge}"), None).splitlines():
            if found := re.fullmatch(r"\s*\d+\s*:\s*(\S+)\s*:\s*\d+\s*:\s*(\d+)[:\s]*", text):
                ratings[found[1].replace("+", " ")][judge] = int(found[2])
    rows = [[mwe, str(sum(by.values()) / 3)] for mwe, by in ratings.items() if len(by) == 3]
    return _table(path, list(enumerate(rows, 1)), ["mwe", "score"])


def _fr_comp(path: Path) -> Table:
    """The head is the first word, except where the compound ends in its noun."""
    table = _columns(
        mwe="compound_surface",
        score="compositionality",
        head="avgHead",
        modifier="avgModifier",
        tags="compound_lemmapos",
    )(path)
    head_last = pl.when(col("tags").str.ends_with("/n"))
    frame = table.frame.select(
        "mwe",
        "score",
        score_1=head_last.then("modifier").otherwise("head"),
        score_2=head_last.then("head").otherwise("modifier"),
    )
    return replace(table, frame=frame)


def _chip(path: Path) -> Table:
    """Each column is a phrase, and each row a rater. Keep the phrases with two or more answers."""
    (_, phrases), *raters = read_grids(path, sheet=None, encoding=None)[0].rows or [(1, [])]
    answers = [
        (line, [phrase, answer])
        for line, cells in raters
        for phrase, answer in zip(phrases[1:], cells[1:], strict=False)
        if answer
    ]
    table = _table(path, answers, ["mwe", "score"])
    by_phrase = table.frame.with_columns(table.numbers("score")).group_by("mwe")
    means = by_phrase.agg(col("score").mean(), pl.len()).filter(col("len") > 1).sort("mwe")
    return Table(str(path), means.drop("len").cast(pl.String), [1] * len(means))


def _scd(path: Path) -> Table:
    """In each block of lines, the fifth is the compound and the seventh its rating."""
    lines = read_text(path, None).splitlines()
    rows = [(start + 7, lines[start + 4 : start + 7 : 2]) for start in range(0, len(lines) - 1, 8)]
    return _table(path, rows, ["mwe", "score"])


def _scientific(path: Path) -> Table:
    """Only the words were rated, so the whole takes their mean."""
    table = _columns(mwe="Compound", score_1="Modifier judgement", score_2="Head judgement")(path)
    whole = (table.numbers("score_1") + table.numbers("score_2")) / 2
    return replace(table, frame=table.frame.with_columns(score=whole.cast(pl.String)))


def _github(repository: str, commit: str, path: str) -> str:
    return f"https://raw.githubusercontent.com/{repository}/{commit}/{path}"


DATASETS = {
    "reddy": Dataset(
        "reddy/MeanAndDeviations.clean.txt",
        _reddy,
        (0, 5),
        "Reddy, McCarthy and Manandhar 2011",
        _github(
            "julieweeds/Compositionality",
            "c6e97ec26e872f25259950704292979062fead42",
            "data/ijcnlp_compositionality_data/MeanAndDeviations.clean.txt",
        ),
        "7554f410a4898bd5c49ea42a3514751d234d37a7968da4c1af17c9bed055a516",
        in_tables=True,
    ),
    "compounds90": Dataset(
        "cordeiro/compounds90.txt",
        _columns(
            mwe="compound_surface",
            score="compositionality",
            score_1="avgModifier",
            score_2="avgHead",
        ),
        (0, 5),
        "Ramisch et al. 2016; Cordeiro et al. 2019",
        _github(
            "prajitdhar/Compounding",
            "189b343e76d16c585bf5d013ef28ad4551f67fe9",
            "data/compounds90.txt",
        ),
        "69b792fb42c116d081c547fb86f810ede201eb5187b12b26949bc7c2667bad46",
        in_tables=True,
    ),
    "mccarthy": Dataset(
        "mccarthy/Judge1",
        _mccarthy,
        (0, 10),
        "McCarthy, Keller and Carroll 2003",
        "http://www.dianamccarthy.co.uk/files/McCarthyGS.tar.gz",
        # Judge1 comes last, because it is the file that marks the set as present.
        members=("Judge2", "Judge3", "Judge1"),
        items=111,
        phrasal_verbs=True,
        in_tables=True,
    ),
    "pt-comp": Dataset(
        "nctti/data_pt.tsv",
        _columns(mwe="compound", score="CompType"),
        (0, 5),
        "Cordeiro et al. 2019; Garcia et al. 2021",
        _github("marcospln/nctti", "98126bd4b848df91aedacd8dfcd0f44e71aaa210", "data/data_pt.tsv"),
        "2da76b2b50725cbd6edc2d3b1859c46e79eaf4e1f9efd29f5409d26afab7e1ee",
        language="por",
        in_tables=True,
    ),
    "fr-comp": Dataset(
        "cordeiro/fr.unfiltered.csv",
        _fr_comp,
        (0, 5),
        "Ramisch et al. 2016; Cordeiro et al. 2019",
        _github(
            "bollu/alok-bollu",
            "59df974b20ce40e73e59d00c00ac24e70acc19ff",
            "word2blank/utilities/dataset-composition/annotations/fr.unfiltered.csv",
        ),
        "800d58d0050fc1b4231b07867bd31578d5a5ae494812690401099b39dd5382dd",
        language="fra",
    ),
    "juhasz": Dataset(
        "juhasz/compounds.csv",
        _columns(mwe="Compound", score="TRAN", left="left", right="right"),
        (1, 7),
        "Juhasz, Lai and Woodcock 2015; Buijtelaar and Pezzelle 2023",
        _github(
            "lars927/compounds-analysis-bert",
            "2803c53671b660c9ce0a77b43bc8b824e54fed65",
            "data/compounds.csv",
        ),
        "aef500f878114db0eaeda858188ee3ad5c65e53abf927feb7735b88a2a6cf689",
    ),
    "chip": Dataset(
        "chip/chip_dataset.csv",
        _chip,
        (1, 3),
        "Liu and Neubig 2022",
        _github(
            "nightingal3/lm-compositionality",
            "9e4745ced8f3fd15530b97d98a5477eba0f1bf7b",
            "data/qualtrics_results/chip_dataset.csv",
        ),
        "fe0164815e4d881587dc2379a83e5bf1ef61428082753b337c56aaa078766744",
    ),
    "scd": Dataset(
        "scd/scd.txt",
        _scd,
        (0, 3),
        "Qi et al. 2019",
        _github(
            "thunlp/Sememe-SC", "fb94a7a8b26520c66067878263047f50324b7332", "SC%20Degree/scd.txt"
        ),
        "94fa3427361b8bc33170716ea3023b5ebbab1935560c10f28b38162807e9d32a",
        language="cmn",
    ),
    "scientific": Dataset(
        "scientific/compounds_annotated.csv",
        _scientific,
        (0, 5),
        "the authors of uzaberer/Compositionality-Ratings-for-Scientific-Noun-Compounds. They "
        "rated only the words, and we take the mean of the two for the whole",
        _github(
            "uzaberer/Compositionality-Ratings-for-Scientific-Noun-Compounds",
            "84bce641c9230123f90fea429bc5aa69e2fd4523",
            "compounds_annotated.csv",
        ),
        "c7521d1f4018cc5df510dcecb77bd933570372665de4b789def104138c0ea1de",
    ),
    "bannard": Dataset(
        "bannard/bannard.tsv", _own_table, (0, 1), "Bannard 2006", phrasal_verbs=True
    ),
    "demo": Dataset(
        str(DATA / "demo-ratings.tsv"), _own_table, (0, 5), "model-labelled, for the demo"
    ),
}
# Data sets that are others put together.
UNIONS = {"reddy++": ("reddy", "compounds90")}
NAMES = [*DATASETS, *UNIONS]
