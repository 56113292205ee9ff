import pytest

import panlex_mwe as pm
from tests.dumps import tables, write_dump

SIZES = {
    "eng-000": 1, "fra-000": 2, "arb-000": 3, "ara-000": 1, "cmn-000": 2, "cmn-001": 2,
    "zho-000": 1,
    "nob-000": 2, "nor-000": 1, "pes-000": 2, "oci-000": 1, "oci-001": 30, "lat-000": 20,
    "lat-003": 30, "nan-000": 1, "ell-000": 1, "ton-000": 1, "tog-000": 1,
}  # fmt: skip


@pytest.fixture(scope="module")
def lexicon(tmp_path_factory):
    folder = tmp_path_factory.mktemp("languages")
    meanings = [("one", [f"{uid}:w{n}" for uid, size in SIZES.items() for n in range(size)])]
    pm.ingest(write_dump(folder / "d.zip", tables(meanings)), folder / "d.duckdb")
    with pm.Lexicon(folder / "d.duckdb") as opened:
        yield opened


@pytest.mark.parametrize(
    ("names", "uid"),
    [
        ("fr fra fre French FRANÇAIS français fra-000", "fra-000"),
        ("ar ara Arabic", "arb-000"),
        ("zh zho Chinese Mandarin", "cmn-000"),
        ("no Norwegian nb", "nob-000"),
        ("fa fas Persian", "pes-000"),
        ("oc Occitan", "oci-001"),
        ("la", "lat-000"),
        ("nan", "nan-000"),
        ("Greek", "ell-000"),
        ("ara-000", "ara-000"),
    ],
)
def test_names_resolve_as_users_mean_them(lexicon, names, uid):
    for name in names.split():
        assert set(lexicon.translate("w0", target=name)["language"]) == {uid}
        assert set(lexicon.sql("FROM translate('w0', 'en', ?)", [name])["language"]) == {uid}
        assert lexicon.languages(name)["uid"][0] == uid


@pytest.mark.parametrize(
    ("name", "listed"), [("Frensh", "fra-000"), ("Tonga", "tog-000.*ton-000"), ("qqq", "languages")]
)
def test_unknown_and_ambiguous_names_list_candidates(lexicon, name, listed):
    with pytest.raises(pm.LanguageError, match=listed):
        lexicon.translate("w0", target=name)
    with pytest.raises(pm.PanlexError, match=name):
        lexicon.sql("FROM translate('w0', 'en', ?)", [name])
