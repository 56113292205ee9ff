"""These need the `semantic` extra, and download its model on first use."""

from importlib.util import find_spec

import pytest

import panlex_mwe as pm

pytestmark = [
    pytest.mark.skipif(not find_spec("sentence_transformers"), reason="needs the semantic extra"),
    pytest.mark.xdist_group("encoder"),
]


def test_it_beats_lexical_on_the_demo(demo):
    row = pm.evaluate(demo, "demo", "semantic", against="lexical").row(0, named=True)
    assert row["difference"] > 0
    assert "paraphrase-multilingual-MiniLM" in row["signature"]


def test_an_absent_expression_gets_an_estimate_of_low_confidence(demo):
    known, absent, noise = pm.score(demo, ["red tape", "juice bottle", "qq zz"], "semantic").rows()
    assert known[1] < 0.5
    assert absent[2:5] == (0.02, "estimate", 0)
    assert noise[1] is None


def test_a_score_does_not_depend_on_the_list(demo):
    asked = ["red tape", "apple juice", "fire extinguisher", "juice bottle"]
    alone = [pm.score(demo, mwe, "semantic")["score"][0] for mwe in asked]
    assert pm.score(demo, asked, "semantic")["score"].to_list() == alone


def test_a_folder_that_holds_no_model(demo, tmp_path):
    with pytest.raises(pm.PanlexError, match="cannot load the model"):
        pm.score(demo, "red tape", "semantic", model=str(tmp_path))
