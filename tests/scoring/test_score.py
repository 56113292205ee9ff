from dataclasses import replace

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import panlex_mwe as pm
from panlex_mwe import limits
from panlex_mwe.scoring.methods.registry import METHODS as REGISTERED
from tests.dumps import MEANINGS, tables

COLUMNS = [
    "mwe",
    "score",
    "confidence",
    "status",
    "languages",
    "parts",
    "part_scores",
    "entry",
    "verdict",
]
SOME = ["red tape", "swimming pool", "hot dog", "apple juice", "give up", "no such thing here"]
METHODS = pytest.mark.parametrize("method", ["lexical", "paper"])


def test_idioms_score_below_the_middle_and_literal_expressions_above(demo):
    rows = pm.score(demo, ["red tape", "hot dog", "swimming pool", "police station"])
    assert rows.columns == COLUMNS
    assert (rows["score"] > 0.5).to_list() == [False, False, True, True]
    assert rows["verdict"].to_list() == ["idiomatic", "idiomatic", "literal", "literal"]


@METHODS
def test_one_result_however_it_was_typed(demo, method):
    typed = ["ivory tower", "Ivory Tower", "ivory_tower", " ivory\u00a0 tower ", "IVORY-TOWER"]
    rows = pm.score(demo, typed, method)
    assert rows["mwe"].to_list() == typed
    assert rows.drop("mwe").n_unique() == 1
    assert rows["status"][0] == "ok"


def test_the_common_noun_is_scored_and_not_the_title(tiny):
    found = pm.explain(tiny, "Ivory Tower").matches["translation"]
    assert "tour d'ivoire" in found
    assert "Le Film" not in found


def test_an_inflected_expression_is_found(demo):
    assert pm.score(demo, "swimming pools")["score"][0] > 0.5


@METHODS
def test_a_score_does_not_depend_on_the_list_the_chunks_or_the_threads(demo, monkeypatch, method):
    together = pm.score(demo, SOME, method)
    one_by_one = replace(REGISTERED[method]().traits, chunk_size=1)
    monkeypatch.setattr(REGISTERED[method], "traits", one_by_one)
    with pm.Lexicon(demo.path, threads=1) as single:
        assert pm.score(single, SOME, method).equals(together)


def test_status_says_why_there_is_no_score(build):
    lexicon = build(
        tables(
            [
                *MEANINGS,
                ("one", ["eng:foo bar", "fra:x"]),
                ("one", ["eng:tower foo", "nan:y"]),
            ]
        )
    )
    rows = pm.score(lexicon, ["", None, "tower", "tower qq", "foo bar", "tower foo"])
    expected = ["empty", "empty", "single_word", "not_in_lexicon", "unknown_parts", "no_evidence"]
    assert rows["status"].to_list() == expected
    assert rows["score"].is_null().all()
    assert rows["verdict"].is_null().all()


def test_other_columns_are_kept_and_words_override_the_split(demo):
    given = pl.DataFrame(
        {
            "mwe": ["swimming pool"] * 2,
            "score": [1, 2],
            "word_1": ["swim", None],
            "word_2": ["pool", None],
        }
    )
    rows = pm.score(demo, given)
    assert rows.columns == [*COLUMNS, "input_score", "word_1", "word_2"]
    assert rows["parts"].to_list() == ["swim pool", "swimming pool"]


@METHODS
@pytest.mark.parametrize("source", ["eng", "jpn"])
@settings(max_examples=8)
@given(texts=st.lists(st.text(max_size=12) | st.sampled_from([*SOME, "-", "a b c"]), max_size=5))
def test_any_list_gives_one_row_each(demo, method, source, texts):
    rows = pm.score(demo, texts, method, source=source)
    assert rows["mwe"].to_list() == texts
    assert (
        rows["score"]
        .is_between(0, 1)
        .fill_null(False)
        .equals(rows["status"].is_in(["ok", "estimate", "equivalent"]))
    )


@METHODS
def test_a_huge_meaning_and_a_huge_entry_are_passed_over(build, tiny, method):
    crowd = ("two", ["eng:ivory tower", "eng:ivory", *(f"fra:w{n}" for n in range(100_000))])
    essay = ("two", ["eng:ivory tower", "eng:tower", "fra:" + "tour " * 20_000])
    explained = pm.explain(build(tables([*MEANINGS, crowd, essay])), "ivory tower", method)
    assert set(explained.matches["translation"]) == set(
        pm.explain(tiny, "ivory tower", method).matches["translation"]
    )


@pytest.mark.parametrize(
    "text", ["x" * (limits.EXPRESSION_CHARACTERS + 1), "a " * (limits.COMPONENTS + 1)]
)
def test_limits(tiny, text):
    with pytest.raises(pm.DataError, match="limit"):
        pm.score(tiny, text)


@pytest.mark.parametrize(
    "options",
    [
        {"method": "magic"},
        {"measure": "lcs"},
        {"method": "paper", "alpha": 2},
        {"method": "paper", "alpha": "auto"},
        {"method": "corpus"},
        {"source": "all"},
        {"mesure": "lcs"},
        {"method": 3},
        {"method": pm.Paper},
        {"method": pm.Lexical(), "combine": "min"},
        {"method": "paper", "measure": lambda a, b: 100},
    ],
)
def test_bad_options(tiny, options):
    with pytest.raises(pm.UsageError):
        pm.score(tiny, "ivory tower", **options)


def test_a_damaged_or_unusable_cache_changes_nothing(demo, tmp_path, monkeypatch):
    def fresh():
        with pm.Lexicon(demo.path) as lexicon:
            return pm.score(lexicon, SOME)

    expected = pm.score(demo, SOME)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    assert fresh().equals(expected)
    files = list(tmp_path.rglob("*.npz"))
    assert len(files) == 3
    for path in files:
        path.write_bytes(path.read_bytes()[:100])
    assert fresh().equals(expected)
    monkeypatch.setenv("XDG_CACHE_HOME", str(files[0]))
    assert fresh().equals(expected)


@METHODS
def test_explain_gives_the_score_and_its_evidence(demo, method):
    explained = pm.explain(demo, "apple juice", method)
    assert explained.summary.equals(pm.score(demo, "apple juice", method))
    shown = " ".join(f"{score:.3f}" for score in explained.parts["score"])
    assert shown == explained.summary["part_scores"][0]
    stretches = [s for t in explained.translations() for s in t.stretches]
    assert {("苹果", 1), ("汁", 2)} <= set(stretches)


@METHODS
def test_the_effects_of_the_features_sum_to_the_score(demo, method):
    explained = pm.explain(demo, "apple juice", method)
    assert explained.features["feature"][0] == "baseline"
    assert explained.features["effect"].sum() == pytest.approx(
        explained.summary["score"][0], abs=1e-3
    )
    shown = pm.score(demo, "apple juice", method, features=True).row(0, named=True)
    for name, value, _ in explained.features.rows()[1:]:
        assert shown[f"feature_{name}"] == value


def test_features_come_after_the_usual_columns_and_change_none_of_them(demo):
    rows = pm.score(demo, SOME, features=True)
    names = [*pm.Lexical.whole_features, "absence"]
    assert rows.columns == COLUMNS + [f"feature_{name}" for name in names]
    assert rows.select(COLUMNS).equals(pm.score(demo, SOME))


@METHODS
def test_by_part_gives_each_component_a_row_and_loses_no_input(demo, method):
    given = pl.DataFrame({"mwe": ["apple juice", "dog", "qq zz"], "page": [1, 2, 3]})
    first, second = map(float, pm.score(demo, given, method)["part_scores"][0].split())
    rows = pm.score(demo, given, method, by_part=True)
    assert rows.columns == ["mwe", "position", "part", "score", "page"]
    assert rows.rows() == [
        ("apple juice", 1, "apple", first, 1),
        ("apple juice", 2, "juice", second, 1),
        ("dog", None, None, None, 2),
        ("qq zz", 1, "qq", None, 3),
        ("qq zz", 2, "zz", None, 3),
    ]


@pytest.mark.parametrize("asked", [[], ["dog"]])
def test_by_part_with_no_components_at_all(demo, asked):
    rows = pm.score(demo, asked, by_part=True, features=True)
    assert rows["mwe"].to_list() == asked
    assert rows.columns[:5] == ["mwe", "position", "part", "score", "feature_meaning"]
