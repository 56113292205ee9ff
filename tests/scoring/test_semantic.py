"""These need the `semantic` extra, and download its model on first use."""

from importlib.util import find_spec

import numpy as np
import pytest

import panlex_mwe as pm
from panlex_mwe.scoring.methods.encoder import find_encoder
from panlex_mwe.scoring.methods.semantic import DEFAULT_MODEL

pytestmark = [
    pytest.mark.skipif(not find_spec("onnxruntime"), reason="needs the semantic extra"),
    pytest.mark.xdist_group("encoder"),
]


def test_it_beats_lexical_on_the_demo(demo):
    row = pm.evaluate(demo, "demo", "semantic", against="lexical").row(0, named=True)
    assert row["difference"] > 0
    assert "all-MiniLM-L6-v2" in row["signature"]


def test_an_absent_expression_gets_an_estimate_of_low_confidence(demo):
    known, absent, noise = pm.score(demo, ["red tape", "juice bottle", "qq zz"], "semantic").rows()
    assert known[1] < 0.5
    assert absent[3:5] == ("estimate", 0)
    assert absent[2] < known[2]
    assert noise[1] is None


def test_a_score_does_not_depend_on_the_list(demo):
    asked = ["red tape", "apple juice", "fire extinguisher", "juice bottle"]
    alone = [pm.score(demo, mwe, "semantic")["score"][0] for mwe in asked]
    assert pm.score(demo, asked, "semantic")["score"].to_list() == alone


def test_a_folder_that_holds_no_model(demo, tmp_path):
    with pytest.raises(pm.PanlexError, match="needs tokenizer"):
        pm.score(demo, "red tape", "semantic", model=str(tmp_path))


def test_a_folder_gives_what_the_name_does_and_a_damaged_one_a_clear_error(demo, tmp_path):
    encoder = find_encoder(DEFAULT_MODEL)
    (tmp_path / "tokenizer.json").write_bytes(encoder.tokenizer.read_bytes())
    (tmp_path / "model.onnx").write_bytes(b"no network")
    with pytest.raises(pm.PanlexError, match="cannot load"):
        pm.score(demo, "red tape", "semantic", model=str(tmp_path))
    (tmp_path / "model.onnx").write_bytes(encoder.network.read_bytes())
    texts = ["a large domestic dog", "puppy", "income tax"]
    rows = find_encoder(str(tmp_path)).encode(texts, alone=True)
    assert np.array_equal(rows[::-1], encoder.encode(texts[::-1], alone=True))
    assert rows[0] @ rows[1] > 2 * rows[0] @ rows[2]
