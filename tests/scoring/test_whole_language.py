import polars as pl
import pytest

import panlex_mwe as pm
from panlex_mwe.lookup.whole_language import all_expressions
from panlex_mwe.scoring import chunks
from tests.dumps import tables


@pytest.fixture(scope="module")
def everything(demo):
    return pm.score_all(demo, "eng")


def test_every_phrase_is_scored_as_it_is_alone_and_idioms_come_first(demo, everything):
    assert (everything["status"] == "ok").sum() > 3000
    some = everything.sample(30, seed=0)
    assert pm.score(demo, some["mwe"]).equals(some)
    places = {mwe: place for place, mwe in enumerate(everything["mwe"])}
    assert places["red tape"] < 200 < 3000 < places["swimming pool"]


def interrupted(demo, output, **options):
    def stop(step, done, total):
        if done > total / 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        pm.score_all(demo, output=output, progress=stop, **options)
    assert not output.exists()


def test_it_resumes_without_scoring_a_chunk_twice(demo, everything, tmp_path, monkeypatch):
    scored, score_chunk = [], chunks.score_chunk

    def counted(lexicon, frame, job):
        scored.append(len(frame))
        return score_chunk(lexicon, frame, job)

    monkeypatch.setattr(chunks, "score_chunk", counted)
    output = tmp_path / "all.parquet"
    interrupted(demo, output)
    pm.score_all(demo, output=output)
    assert pl.read_parquet(output).equals(everything)
    assert sum(scored) == len(all_expressions(demo.graph, demo.varieties.one("eng"), names=False))
    assert list(tmp_path.iterdir()) == [output]


def test_chunks_of_other_settings_are_not_mixed_in(demo, everything, tmp_path):
    interrupted(demo, tmp_path / "all.tsv", languages="fra")
    assert pm.score_all(demo, output=tmp_path / "all.tsv").equals(everything)


def test_chunks_from_a_users_own_measure_are_never_reused(demo, tmp_path):
    options = {"method": "paper", "pivot": "never", "languages": "fin"}
    interrupted(demo, tmp_path / "all.tsv", measure=lambda a, b: 0, **options)
    rows = pm.score_all(demo, output=tmp_path / "all.tsv", measure=lambda a, b: 1, **options)
    assert rows["score"].min() >= 0.5


def test_closed_compounds_are_in_and_simple_words_are_not(everything):
    assert everything.filter(mwe="sunflower")["parts"].to_list() == ["sun flower"]
    assert "water" not in everything["mwe"]
    assert everything["entry"].is_unique().all()


def test_names_are_left_out_unless_asked_for(build):
    entries = {
        "red tape": ["fra:paperasse"],
        "Dutch courage": ["fra:courage liquide", "deu:Mut", "nld:jenevermoed"],
        "Buenos Aires": ["fra:Buenos Aires", "rus:Буэнос-Айрес"],
        "buenos aires": ["fra:Buenos Aires"],
        "picea abies": ["spa:Picea abies"],
        "Mao Zedong": ["cmn:毛泽东"],
        "Quercus robur": ["fra:chêne", "nld:eik", "fra:Quercus robur", "nld:Quercus robur"],
    }
    lexicon = build(tables([("one", [f"eng:{e}", *others]) for e, others in entries.items()]))
    assert set(pm.score_all(lexicon)["mwe"]) == {"red tape", "Dutch courage"}
    assert set(pm.score_all(lexicon, names=True)["mwe"]) == set(entries) - {"Buenos Aires"}


def test_min_confidence(demo, everything):
    expected = everything.filter(pl.col("confidence") >= 0.5)
    assert 0 < len(expected) < len(everything)
    assert pm.score_all(demo, min_confidence=0.5).equals(expected)
