"""The four measures against their textbook versions."""

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from panlex_mwe.scoring.methods.measures import similarity


def edits(a, b, substitution):
    row = list(range(len(b) + 1))
    for i, x in enumerate(a, 1):
        above, row = row, [i]
        for j, y in enumerate(b, 1):
            row.append(min(above[j] + 1, row[-1] + 1, above[j - 1] + substitution * (x != y)))
    return row[-1]


def common_substring(a, b):
    return max(j - i for i in range(len(a) + 1) for j in range(i, len(a) + 1) if a[i:j] in b)


def aligned_matches(a, b):
    """Each cell holds the score and, negated, the matches: so the fewest matches win ties."""
    row, best = [(0, 0)] * (len(b) + 1), (0, 0)
    for x in a:
        above, row = row, [(0, 0)]
        for j, y in enumerate(b, 1):
            score, matches = above[j - 1]
            diagonal = (score + 2, matches - 1) if x == y else (score - 1, matches)
            gaps = [(score - 1, matches) for score, matches in (above[j], row[-1])]
            row.append(max((0, 0), diagonal, *gaps))
        best = max(best, *row)
    return -best[1]


TEXTBOOK = {
    "lcs": lambda a, b: common_substring(a, b) / min(len(a), len(b)),
    "sw": lambda a, b: aligned_matches(a, b) / min(len(a), len(b)),
    "lev1": lambda a, b: 1 - edits(a, b, 1) / max(len(a), len(b)),
    "lev2": lambda a, b: 1 - edits(a, b, 2) / (len(a) + len(b)),
}
texts = st.text("abc é电脑жไ้ب𐌰", min_size=1, max_size=14)


@pytest.mark.parametrize("measure", TEXTBOOK)
@given(st.lists(st.tuples(texts, texts), min_size=1, max_size=8))
def test_measures_equal_the_textbook(measure, pairs):
    found = similarity(measure, *map(pl.Series, zip(*pairs, strict=True)))
    assert found.tolist() == pytest.approx([TEXTBOOK[measure](a, b) for a, b in pairs])


@pytest.mark.parametrize(
    ("measure", "a", "b", "expected"),
    [("lcs", "ABABC", "BABCAB", 4 / 5), ("sw", "ATGCATCCCATGAC", "TCTATATCCGT", 6 / 11)],
)
def test_the_papers_examples(measure, a, b, expected):
    assert similarity(measure, pl.Series([a]), pl.Series([b]))[0] == pytest.approx(expected)
