import gzip
import math
import random
from collections import Counter

import polars as pl
import pytest

import panlex_mwe as pm
from panlex_mwe.scoring.methods import corpus


@pytest.fixture(scope="module")
def sentences():
    chance = random.Random(0)
    filler = [f"w{n}" for n in range(200)]
    topics = {"red tape": 60, "red": 90, "tape": 120, "bus stop": 150, "bus": 150, "stop": 150}
    return [
        [*chance.sample(filler[:50], 25), *term.split(), *chance.sample(filler[at : at + 30], 4)]
        for term, at in list(topics.items()) * 12
    ]


def textbook(sentences, mwe):
    counts = Counter(word for sentence in sentences for word in sentence)
    dimensions = sorted(counts, key=lambda word: (counts[word], word), reverse=True)[50:1050]

    def vector(term):
        holding = [s for s in sentences if f" {term} " in f" {' '.join(s)} "]
        company = Counter(word for sentence in holding for word in sentence)
        company.subtract(term.split() * len(holding))
        return [company[word] for word in dimensions]

    def cosine(a, b):
        return sum(x * y for x, y in zip(a, b, strict=True)) / math.hypot(*a) / math.hypot(*b)

    first, second = (cosine(vector(mwe), vector(word)) for word in mwe.split())
    return 0.7 * first + 0.3 * second


def test_scores_equal_the_textbook_across_blocks_and_files(tiny, sentences, tmp_path, monkeypatch):
    lines = [" ".join(sentence).capitalize() + "." for sentence in sentences]
    (tmp_path / "a.txt").write_text("\n".join(lines[:40]))
    (tmp_path / "b.gz").write_bytes(gzip.compress("\r\n".join(lines[40:]).encode()))
    monkeypatch.setattr(corpus, "_BLOCK", 1000)
    asked = ["red tape", "bus stop", "tape red"]
    rows = pm.score(tiny, asked, "corpus", corpus=[tmp_path / "a.txt", tmp_path / "b.gz"])
    assert rows["score"].to_list()[:2] == pytest.approx(
        [textbook(sentences, mwe) for mwe in asked[:2]], abs=1e-4
    )
    assert rows["status"][2] == "not_in_corpus"


def test_an_item_that_the_corpus_lacks_does_not_outrank_the_others(tiny, sentences, tmp_path):
    (tmp_path / "a.txt").write_text("\n".join(map(" ".join, [*sentences, ["bus red w60 w150"]])))
    asked = ["red tape", "bus stop", "bus red", *(f"odd{n} thing" for n in range(7))]
    ratings = pl.DataFrame({"mwe": asked, "score": [n / 10 for n in range(10)]})
    pm.evaluate(tiny, ratings, "corpus", corpus=tmp_path / "a.txt", predictions=tmp_path / "p.tsv")
    predicted = pl.read_csv(tmp_path / "p.tsv", separator="\t")["prediction"]
    assert predicted[3:].to_list() == pytest.approx([predicted[:3].mean()] * 7, abs=1e-3)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", "café".encode("cp1252"), "--encoding"),
        ("a.gz", gzip.compress(b"some words " * 99)[:30], "cannot read"),
        ("a.txt", b"few words", "too few"),
        ("a.txt", b"", "too few"),
    ],
    ids=["encoding", "cut off", "small", "empty"],
)
def test_a_bad_corpus(tiny, tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(pm.DataError, match=cause):
        pm.score(tiny, "red tape", "corpus", corpus=tmp_path / name)
