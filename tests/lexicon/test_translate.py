import unicodedata

import duckdb
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import panlex_mwe as pm
from panlex_mwe.lexicon import translator
from tests.dumps import ODD_WORDS, by_sense, direct, tables, through_pivots, write_dump

WORDS = [f"{language}:{text}" for language in ("eng", "fra", "deu") for text in "abcd"]
SOURCES = st.fixed_dictionaries(
    dict.fromkeys(
        "pqrs",
        st.tuples(
            st.none() | st.integers(0, 9), st.none() | st.integers(1, 3), st.just("cc"), st.none()
        ),
    )
)
MEANINGS = st.lists(
    st.tuples(
        st.sampled_from("pqrs"),
        st.lists(st.sampled_from(WORDS), min_size=2, max_size=4, unique=True),
    ),
    min_size=6,
    max_size=16,
)


def scores(rows, text, distance, column="score"):
    rows = rows.filter(text=text, distance=distance)
    assert not rows.select("language", "translation").is_duplicated().any()
    return {
        (language, word): score
        for language, word, score in rows["language", "translation", column].rows()
    }


@settings(max_examples=15)
@given(MEANINGS, SOURCES)
def test_scores_equal_brute_force_in_python_macros_and_view(tmp_path_factory, meanings, sources):
    meanings = [*meanings, ("p", ["eng:a", "fra:a"])]
    folder = tmp_path_factory.mktemp("graph")
    pm.ingest(write_dump(folder / "d.zip", tables(meanings, sources)), folder / "graph.duckdb")
    with pm.Lexicon(folder / "graph.duckdb") as lexicon:
        rows = lexicon.translate(list("abcd"), pivot="always", exact=True)
        default = lexicon.translate(list("abcd"), pivot="always")
        fallback = lexicon.translate(list("abcd"), rank="panlex")
        without_q = lexicon.translate(list("abcd"), pivot="always", exclude_source="q", exact=True)
    fewer = [meaning for meaning in meanings if meaning[0] != "q"]
    for text in "abcd":
        near, far = (f(meanings, sources, ("eng-000", text)) for f in (direct, through_pivots))
        assert (scores(rows, text, 1), scores(rows, text, 2)) == (near, far)
        reached = {language for language, _ in near}
        assert scores(fallback, text, 2) == {
            end: s for end, s in far.items() if end[0] not in reached
        }
        assert scores(without_q, text, 2) == through_pivots(fewer, sources, ("eng-000", text))
        shares = by_sense(meanings, sources, ("eng-000", text))
        assert scores(default, text, 2) == {end: far.get(end, 0) for end in shares}
        assert scores(default, text, 2, "pivot_score") == pytest.approx(shares, abs=1e-4)
    with duckdb.connect(folder / "graph.duckdb", read_only=True) as plain:
        stored = plain.sql(
            "FROM translate('a', 'en', 'all') UNION ALL FROM translate_via_pivot('a', 'en', 'all')"
        )
        ours = default.filter(text="a").sort("distance", maintain_order=True)
        assert stored.fetchall() == ours.rows()
        view = "SELECT language, translation, score FROM translations "
        view += "WHERE text = 'a' AND source_language = 'eng-000'"
        assert {(uid, word): s for uid, word, s in plain.sql(view).fetchall()} == scores(
            rows, "a", 1
        )


@settings(max_examples=10)
@given(
    st.lists(
        st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0"), min_size=1),
        min_size=1,
        max_size=15,
    )
)
def test_any_text_survives_from_dump_to_export(tmp_path_factory, texts):
    texts = sorted({unicodedata.normalize("NFC", text) for text in texts})
    folder = tmp_path_factory.mktemp("trip")
    pm.ingest(
        write_dump(folder / "d.zip", tables([("one", [f"eng:{t}", f"fra:{t}"]) for t in texts])),
        folder / "d.duckdb",
    )
    with pm.Lexicon(folder / "d.duckdb") as lexicon:
        lexicon.export("eng", "fra", output=folder / "out.jsonl")
        assert lexicon.translate(texts, target="fra")["translation"].to_list() == texts
    assert pl.read_ndjson(folder / "out.jsonl")["text", "translation"].rows() == [
        (t, t) for t in texts
    ]


def test_rows_come_best_first_and_name_their_pivots(tiny):
    assert tiny.translate("ivory tower", target=["fra", "epo"])[:, 1:6].rows() == [
        ("fra-000", "tour d'ivoire", 12, 1, None),
        ("fra-000", "tour", 5, 1, None),
        ("epo-000", "ebura turo", 8, 2, "tour d'ivoire (fra-000)"),
        ("epo-000", "turo", 10, 2, "tour (fra-000)"),
    ]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"top": 1}, ["tour d'ivoire", "ebura turo"]),
        ({"top": 1, "rank": "panlex"}, ["tour d'ivoire", "turo"]),
        ({"min_score": 9}, ["tour d'ivoire", "turo"]),
        ({"pivot": "never"}, ["tour d'ivoire", "tour"]),
        ({"via": "deu"}, ["tour d'ivoire", "tour"]),
        ({"license": "CC"}, ["tour d'ivoire", "ebura turo"]),
        ({"exclude_source": "one*,three"}, ["tour d'ivoire", "tour"]),
        ({"rank": "weighted"}, ["tour d'ivoire", "tour", "turo", "ebura turo"]),
    ],
)
def test_options(tiny, options, expected):
    rows = tiny.translate("ivory tower", target="fra,epo", **options)
    assert rows["translation"].to_list() == expected


def test_the_weighted_score_divides_each_path_by_a_root_of_its_pivots_meanings(tiny):
    rows = tiny.translate("ivory tower", target="epo", rank="weighted")
    assert rows["score"].to_list() == pytest.approx(
        [(15**0.5 + 35**0.5) / 3**0.25, (21**0.5 + 15**0.5) / 4**0.25], abs=1e-4
    )


@pytest.mark.parametrize("rank", ["panlex", "weighted"])
def test_of_two_equal_pivot_translations_the_commoner_comes_first(tmp_path, rank):
    meanings = [
        ("one", ["eng:a", "deu:b"]),
        ("two", ["deu:b", "fra:rare", "fra:usual"]),
        ("two", ["fra:usual", "deu:c"]),
    ]
    pm.ingest(write_dump(tmp_path / "d.zip", tables(meanings)), tmp_path / "d.duckdb")
    with pm.Lexicon(tmp_path / "d.duckdb") as lexicon:
        rows = lexicon.translate("a", target="fra", rank=rank)
    assert rows["translation"].to_list() == ["usual", "rare"]
    assert rows["score"].n_unique() == 1


def test_one_dictionary_is_enough_to_pivot_but_one_meaning_is_not(build):
    meanings = [("one", ["deu:Hund", "eng:dog", "swe:hund"]), ("one", ["eng:dog", "fin:koira"])]
    lexicon = build(tables(meanings))
    rows = lexicon.translate("Hund", "deu", "fin,swe", "always").filter(distance=2)
    assert rows["translation", "score", "pivot_score"].rows() == [("koira", 0, 1)]
    assert lexicon.translate("Hund", "deu", "fin", exact=True).is_empty()


def test_sources_behind_a_row(tiny):
    rows = tiny.translate("ivory tower", target="fra,epo", with_sources=True, top=1)
    assert rows["sources"].to_list() == ["one; one-again; two", "one; one-again; three; two"]


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("Ivory Tower", "tour d'ivoire"),
        ("IVORY TOWER", "tour d'ivoire"),
        ("ivory_tower", "tour d'ivoire"),
        (" ivory\u00a0-tower ", "tour d'ivoire"),
        ("cafe\u0301", "café"),
    ],
)
def test_the_common_entry_is_found_however_it_is_typed(tiny, typed, first):
    assert tiny.translate(typed, target="fra").row(0)[:3] == (typed, "fra-000", first)


def test_exact_finds_only_the_text_as_typed(tiny):
    rows = tiny.translate(["Ivory Tower", "IVORY TOWER"], target="fra", exact=True)
    assert rows["text", "translation"].rows() == [("Ivory Tower", "Le Film")]


def test_rows_are_grouped_by_language_in_the_order_asked_for(tiny):
    for order in (["epo", "fra", "deu"], ["fra", "deu", "epo"]):
        languages = tiny.translate("ivory tower", target=order)["language"].rle().struct["value"]
        assert languages.to_list() == [f"{code}-000" for code in order]


MARKED = [
    ("one", ["eng:castle", "rus:за́мок", "arb:قَلْعَة"]),
    ("one-again", ["eng:castle", "rus:замок"]),
    ("two", ["eng:castle", "rus:замок", "arb:قَلعة"]),
    ("three", ["eng:lock", "rus:замо́к"]),
    ("two", ["eng:castle", "nld:kasteel"]),
    ("three", ["fin:linna", "eng:castle"]),
]


def test_translations_that_differ_only_in_marks_are_one_row_scored_together(build):
    lexicon = build(tables(MARKED))

    def rows(*arguments, **options):
        return lexicon.translate(*arguments, **options)["translation", "score"].rows()

    # The first two sources are one group, which counts once.
    assert rows("castle", "eng", "rus") == [("замок", 7 + 5)]
    assert rows("castle", "eng", "rus", exact=True) == [("замок", 4 + 5), ("за́мок", 7)]
    assert [score for _, score in rows("castle", "eng", "arb")] == [7 + 5]
    assert rows("linna", "fin", "rus") == [("замок", round(21**0.5 + 15**0.5))]
    assert rows("замок", "rus", "eng") == [("castle", 12), ("lock", 3)]
    assert rows("замо́к", "rus", "eng") == [("lock", 3)]
    assert lexicon.sql("SELECT translation, score FROM translate('castle', 'en', 'ru')").rows() == [
        ("замок", 12)
    ]
    for sides in (("rus", "eng"), ("eng", "rus")):
        assert sorted(lexicon.export(*sides)["score"]) == [3, 12]
        assert len(lexicon.export(*sides, exact=True)) == 3


def test_curly_apostrophes_and_traditional_script(tiny):
    assert tiny.translate("tour d’ivoire", "fr", "en")["translation"].to_list() == ["ivory tower"]
    assert tiny.translate("電腦", "zh", "en")["translation"].to_list() == ["computer"]
    assert tiny.sql("SELECT translation FROM translate('電腦', 'zh', 'en')").item() == "computer"


def test_odd_words_and_the_language_nan(tiny):
    rows = tiny.translate(ODD_WORDS, "nan", "eng")
    assert rows["text"].to_list() == rows["translation"].to_list() == ODD_WORDS


def test_an_unknown_text_is_reported_and_the_rest_goes_on(tiny, caplog):
    rows = tiny.translate(["'); DROP TABLE expr; --", "", "tower"], target="deu")
    assert rows["translation"].to_list() == ["Turm"]
    assert "DROP TABLE" in caplog.text
    assert tiny.translate([]).columns == rows.columns


def test_a_frames_other_columns_are_kept(tiny):
    asked = pl.DataFrame({"text": ["tower", "ivory", "tower"], "Score": [1, 2, 3]})
    rows = tiny.translate(asked, target="deu")["translation", "input_Score"].rows()
    assert rows == [("Turm", 1), ("Elfenbein", 2), ("Turm", 3)]


@pytest.mark.parametrize(
    "options", [{}, {"with_sources": True, "rank": "weighted", "pivot": "always"}]
)
def test_chunks_and_threads_change_nothing(demo, monkeypatch, options):
    words = demo.sql(
        "SELECT text FROM expressions WHERE language = 'eng-000' ORDER BY md5(text) LIMIT 300"
    )["text"]
    whole = demo.translate(words, target="ell,nld", **options)
    monkeypatch.setattr(translator, "_PIVOT_CHUNK", 150)
    with pm.Lexicon(demo.path, threads=1) as single:
        assert single.translate(words, target="ell,nld", **options).equals(whole)
    assert set(whole["distance"]) == {1, 2}


@pytest.mark.parametrize(
    "options", [{"pivot": "sometimes"}, {"top": 0}, {"license": "xx"}, {"exclude_source": "four"}]
)
def test_bad_options(tiny, options):
    with pytest.raises(pm.UsageError):
        tiny.translate("tower", **options)


def test_an_overlong_text_is_refused(tiny):
    with pytest.raises(pm.DataError, match="limit"):
        tiny.translate("x" * 501)


def test_export_gives_each_pair_once_whichever_side_is_smaller(demo):
    for source, target in (("eng", "swe"), ("swe", "eng")):
        words = demo.sql(
            "SELECT text FROM expressions WHERE language = ? AND meanings > 0", [f"{source}-000"]
        )
        expected = demo.translate(words["text"].sort(), source, target, "never", exact=True)
        assert demo.export(source, target, exact=True).equals(expected.drop("entry", "pivot_score"))
    pivoted = demo.export("ell", "nld", "always")
    assert set(pivoted["distance"]) == {1, 2}
    assert not pivoted["text", "translation"].is_duplicated().any()


def test_a_seed_dictionary(demo, tmp_path):
    demo.export(
        "eng",
        "fin",
        single_word=True,
        mutual_best=True,
        output=tmp_path / "seed.txt",
        format="pairs",
    )
    lines = (tmp_path / "seed.txt").read_text(encoding="utf-8").splitlines()
    pairs = [line.split() for line in lines]
    assert ["water", "vesi"] in pairs
    assert all(len(pair) == 2 for pair in pairs)
    assert all(line == line.lower() for line in lines)  # MUSE asserts this.
    assert len({a for a, _ in pairs}) == len({b for _, b in pairs}) == len(pairs)


def test_credits_name_the_sources_of_both_legs(tiny, tmp_path):
    tiny.export("deu", "epo", "fallback", license="cc", credits=tmp_path / "credits.csv")
    assert set(pl.read_csv(tmp_path / "credits.csv")["label"]) == {"one", "three"}


def test_the_command_and_python_export_alike(tiny, cli, tmp_path):
    cli("export", "--to", "deu", "--db", tiny.path, "-o", tmp_path / "command.pairs")
    tiny.export("eng", "deu", output=tmp_path / "python.pairs")
    written = (tmp_path / "python.pairs").read_text()
    assert "tower\tturm\n" in written
    assert written == (tmp_path / "command.pairs").read_text()
    with pytest.raises(pm.UsageError, match="already uses"):
        tiny.export("eng", "deu", output=tmp_path / "one.tsv", credits=tmp_path / "one.tsv")


def test_pairs_always_suit_muse(tiny, cli, tmp_path):
    common = "--db", tiny.path, "--format", "pairs"
    exported = cli("export", "--to", "deu", *common).out
    assert exported == "ivory\telfenbein\ntower\tturm\n"
    asked = "Tower", "ivory tower", "tower", "ivory"
    assert cli("translate", *asked, "--to", "deu", *common).out == "tower\tturm\nivory\telfenbein\n"
    for target in ("deu,fra", "all"):
        with pytest.raises(pm.UsageError, match="name one"):
            tiny.export("eng", target, output=tmp_path / "out.pairs")


@pytest.mark.parametrize("options", [{}, {"mutual_best": True}, {"pivot": "fallback", "top": 2}])
def test_export_of_some_words_is_part_of_the_whole(demo, options):
    whole = demo.export("swe", "fin", **options)
    words = whole["text"].unique().sort().gather_every(7)
    some = demo.export("swe", "fin", input=[*words, "zzzz"], exact=True, rank="sense", **options)
    assert len(some) > 10
    assert some.equals(whole.filter(pl.col("text").is_in(words.implode())))
