import pytest

import panlex_mwe as pm
from panlex_mwe.evaluation.datasets import DATASETS
from panlex_mwe.evaluation.gold import load_gold
from tests.golds import RATINGS, write_gold


def table(tmp_path, scores, header="mwe\tscore"):
    path = tmp_path / "own.tsv"
    path.write_text("\n".join([header, *(f"item {n}\t{s}" for n, s in enumerate(scores))]))
    return path


def test_the_published_layouts(tmp_path):
    items = load_gold("reddy++", write_gold(tmp_path)).items.sort("mwe")
    for column in ("score", "score_1", "score_2"):
        assert (5 * items[column]).to_list() == pytest.approx(RATINGS.sort("mwe")[column].to_list())


def test_mccarthy_takes_the_mean_of_three_clean_ratings(tmp_path):
    write_gold(tmp_path)
    for number, more in enumerate(["90 : a+b : 1 : 5?\n91 : c+d : 1 : 8: \n", "a comment\n"], 1):
        with (tmp_path / f"mccarthy/Judge{number}").open("a") as file:
            file.write(more + "90 : a+b : 1 : 4\n91 : c+d : 1 : 2\n" * (number == 2))
    with (tmp_path / "mccarthy/Judge3").open("a") as file:
        file.write("90 : a+b : 1 : 4\n91 : c+d : 1 : 5\n")
    rated = dict(load_gold("mccarthy", tmp_path).items["mwe", "score"].rows())
    assert ("a b" in rated, rated["c d"]) == (False, 0.5)


def test_counts_give_the_share_of_yes_and_the_majority(tmp_path):
    rows = ["3\t2\t5", "1\t4\t0", *["2\t2\t0"] * 8]
    gold = load_gold(table(tmp_path, rows, "MWE\tYes 1\tNo 1\tUnsure 1"))
    assert list(gold.targets) == ["word_1"]
    assert gold.items.drop("mwe").rows()[:3] == [(0.3, True), (0.2, False), (0.5, False)]


def test_scales(tmp_path):
    path = table(tmp_path, ["0", "1,25", *["5"] * 8])
    assert load_gold(path).items["score"].to_list()[:3] == [0, 0.25, 1]
    assert load_gold(path, scale=(5, 0)).items["score"].to_list()[:3] == [1, 0.75, 0]


def test_a_repeated_row_counts_once_and_a_contradiction_is_refused(tmp_path):
    path = table(tmp_path, range(10))
    path.write_text(path.read_text() + "\nItem_3\t3")
    assert len(load_gold(path).items) == 10
    path.write_text(path.read_text() + "\nitem 4\t5")
    with pytest.raises(pm.DataError, match=r"line 13.*twice"):
        load_gold(path)


@pytest.mark.parametrize(
    ("scores", "message"),
    [
        ([1, 2, "", *[3] * 9], "line 4: score is empty"),
        ([1, 2, "high", *[3] * 9], "line 4: score is 'high', not a number"),
        ([1, 2, "nan", *[3] * 9], "line 4: score is 'nan', not a number"),
        ([1, 2, 7, *[3] * 9], "line 4: score is 7, off the scale"),
        ([1, 2, -1, *[3] * 9], "line 4: score is -1, off the scale"),
        (range(0, 100, 9), "--scale"),
        ([1, 2, 3], "3 items"),
        ([], "0 items"),
        ([3] * 12, "all equal"),
    ],
)
def test_bad_ratings_are_named(tmp_path, scores, message):
    with pytest.raises(pm.DataError, match=message):
        load_gold(table(tmp_path, scores))


def test_a_missing_set_says_how_to_get_it(tmp_path):
    with pytest.raises(pm.DataError, match="download reddy"):
        load_gold("reddy", tmp_path)


WORDS = [f"left right{n}" for n in range(12)]
LAYOUTS = {
    "fr-comp": "compound_surface\tcompound_lemmapos\tavgHead\tavgModifier\tcompositionality\n"
    + "".join(
        f"{w.replace(' ', '_')}\t{'x/a_y/n' if n else 'x/n_y/a'}\t5\t0\t{n % 5 + 1}\n"
        for n, w in enumerate(WORDS)
    ),
    "juhasz": ",Compound,left,right,TRAN,LMD\n"
    + "".join(f"{n},{w},a,b,{n % 4 + 2.2},3\n" for n, w in enumerate(WORDS)),
    # The first phrase has a second column, and the last has only one answer.
    "chip": f",{','.join(WORDS)},{WORDS[0]},lone\n"
    + f"0,1.0{',3.0' * 11},1.0,3.0\n1,1.0{',2.0' * 11},3.0,\n2,1.0{',' * 11},,\n",
    "scd": "".join(f"a\nx\nb\ny\n{w}\nz\n{n % 3 + 0.6}\n\n" for n, w in enumerate(WORDS)),
    "scientific": "Compound, Modifier judgement, Head judgement\n"
    + "".join(f"{w}, {n % 3}, {2 + n % 2}\n" for n, w in enumerate(WORDS)),
}


@pytest.mark.parametrize(
    ("name", "first"),
    [
        ("fr-comp", {"score": 0.2, "score_1": 1, "score_2": 0}),
        ("juhasz", {"score": 0.2}),
        ("chip", {"score": 0.2}),
        ("scd", {"score": 0.2}),
        ("scientific", {"score": 0.2, "score_1": 0, "score_2": 0.4}),
    ],
)
def test_the_other_published_layouts(tmp_path, name, first):
    path = tmp_path / DATASETS[name].file
    path.parent.mkdir()
    path.write_text(LAYOUTS[name])
    gold = load_gold(name, tmp_path)
    assert sorted(gold.items["mwe"]) == sorted(WORDS)
    assert gold.items.select(*gold.targets.values()).row(0, named=True) == pytest.approx(first)
