"""The names by which users call languages, from ISO 639."""

import re
from functools import cache

import pyarrow as pa
import pycountry

from panlex_mwe.database.connection import Connection

# PanLex files the standard language under an individual code, not the macrolanguage's.
STANDARD_MEMBER = {
    "ara": "arb", "aym": "ayr", "aze": "azj", "est": "ekk", "fas": "pes", "grn": "gug",
    "kur": "kmr", "lav": "lvs", "mlg": "plt", "mon": "khk", "msa": "zsm", "nep": "npi",
    "nor": "nob", "ori": "ory", "orm": "gaz", "pus": "pbu", "que": "quz", "sqi": "als",
    "swa": "swh", "uzb": "uzn", "yid": "ydd", "zho": "cmn",
}  # fmt: skip

_EVERYDAY_NAMES = {
    "Bokmål": "nob", "Cantonese": "yue", "Farsi": "pes", "Greek": "ell", "Malay": "msa",
    "Mandarin": "cmn",
    "Nynorsk": "nno", "Punjabi": "pan", "Slovene": "slv",
}  # fmt: skip


@cache
def iso_names() -> list[tuple[str, str, int]]:
    """Return a row (name, ISO 639-3 code, rank) for each name of each language.

    Codes have rank 1, reference names rank 2, and other names 3 or 4. The lowest rank wins.
    """
    names = [(name, code, 3) for name, code in _EVERYDAY_NAMES.items()]
    for language in pycountry.languages:
        code = language.alpha_3
        fields = dict(language)
        names += [
            (fields[f], code, 1) for f in ("alpha_3", "alpha_2", "bibliographic") if f in fields
        ]
        names += [(language.name, code, 2), (re.sub(r" \(.*", "", language.name), code, 4)]
        names += [(fields["common_name"], code, 4)] if "common_name" in fields else []
    return names


@cache
def _ranked_codes() -> dict[str, list[tuple[int, str]]]:
    codes: dict[str, list[tuple[int, str]]] = {}
    for name, code, rank in iso_names():
        codes.setdefault(name.lower(), []).append((rank, code))
    return codes


def iso_code(name: str) -> str | None:
    """Find the language that a name stands for, without consulting a database.

    Args:
        name: An ISO 639 code or an English name, in any case.

    Returns:
        The ISO 639-3 code, or None if the name is unknown or ambiguous. For a macrolanguage,
        it is the code of the standard member.
    """
    fits = _ranked_codes().get(name.lower(), [])
    codes = {STANDARD_MEMBER.get(code, code) for rank, code in fits if rank == min(fits)[0]}
    return codes.pop() if len(codes) == 1 else None


def rebuild_aliases(db: Connection) -> None:
    """Refill the table `alias`, and the varieties' English names, from the ISO 639 names."""
    iso = pa.table(list(map(list, zip(*iso_names(), strict=True))), ["name", "code", "rank"])
    standard = pa.table({"macro": list(STANDARD_MEMBER), "member": list(STANDARD_MEMBER.values())})
    with db.tables(iso=iso, standard=standard):
        db.execute("ingest/alias")
