"""From the codes and names that dictionaries give their languages, to uids."""

import re
from functools import cache

import pycountry

from panlex_mwe.database.connection import Connection
from panlex_mwe.database.languages import Languages
from panlex_mwe.errors import DataError, LanguageError
from panlex_mwe.ingest.aliases import STANDARD_MEMBER, iso_code, iso_names
from panlex_mwe.ingest.dictionaries.interface import Context
from panlex_mwe.ingest.dictionaries.unpacking import Member

UID = re.compile(r"[a-z]{3}-\d{3}")
SIMPLIFIED_CHINESE, TRADITIONAL_CHINESE = "cmn-000", "cmn-001"

_CODE = r"[a-z]{3}-\d{3}|[a-z]{2,3}"
_PAIR = re.compile(rf"(?<![a-z0-9])(?=({_CODE})[-_]({_CODE})(?![a-z0-9]))")
_CHINESE = {
    "hant": TRADITIONAL_CHINESE, "tw": TRADITIONAL_CHINESE, "hk": TRADITIONAL_CHINESE,
    "latn": "cmn-003", "pinyin": "cmn-003",
    "classical": "lzh", "min-nan": "nan", "yue": "yue",
}  # fmt: skip
# ISO 639 has these for "uncoded", "several", "undetermined" and "no language".
_SPECIAL = {"mis", "mul", "und", "zxx"}


@cache
def _iso_codes() -> dict[str, str]:
    codes = {name: STANDARD_MEMBER.get(code, code) for name, code, rank in iso_names() if rank == 1}
    return {name: code for name, code in codes.items() if code not in _SPECIAL}


@cache
def _well_known() -> set[str]:
    codes = {language.alpha_3 for language in pycountry.languages if hasattr(language, "alpha_2")}
    return codes | set(STANDARD_MEMBER.values())


def is_well_known(uid: str) -> bool:
    """Return whether the language of `uid` is one of the 184 or so that have a two-letter code."""
    return uid[:3] in _well_known()


def language_of_tag(tag: str) -> str | None:
    """Return the ISO 639-3 code that `tag` stands for, or a uid if it tells the variety too.

    Args:
        tag: A uid, an ISO 639 code, a BCP 47 tag such as `pt-BR`, or a code of Wiktionary's own.

    Returns:
        None for a family, a reconstructed language, or a code that ISO 639 lacks.
    """
    tag = tag.strip().lower().replace("_", "-")
    if UID.fullmatch(tag):
        return tag
    first, _, rest = tag.partition("-")
    code = None if rest.endswith("pro") else _iso_codes().get(first)
    if code == "cmn":
        return _CHINESE.get(rest) or _CHINESE.get(rest.split("-")[0], SIMPLIFIED_CHINESE)
    return code


def uid_of_name(languages: Languages, name: str) -> str | None:
    """Return the uid of the variety that a user's `name` stands for, even if `languages` lack it.

    Raises:
        LanguageError: If the name fits several varieties.
    """
    if UID.fullmatch(name.lower()):
        return name.lower()
    (fits,) = languages.candidates([name])
    if len(fits) > 1:
        languages.resolve([name])  # This raises the error that lists the candidates.
    if fits:
        return fits[0].uid
    code = iso_code(name)
    return code and f"{code}-000"


def require_uid(db: Connection, name: str) -> str:
    """Return the uid that `name` stands for in the database `db`, or raise a LanguageError."""
    if uid := uid_of_name(Languages(db), name):
        return uid
    raise LanguageError(f"unknown language {name!r}; give its ISO 639 code or its English name")


def pair_in_name(name: str) -> tuple[str, str] | None:
    """Return the languages that a file's `name` gives, as `en-de.txt` does, if it gives one pair.

    Each is a result of `language_of_tag`.
    """
    found = [tuple(map(language_of_tag, pair)) for pair in _PAIR.findall(name.lower())]
    pairs = {(first, second) for first, second in found if first and second}
    return pairs.pop() if len(pairs) == 1 else None


def stated_language(member: Member, context: Context, side: int) -> str | None:
    """Return the language of one side of a file that does not say it, if the user has.

    Most short words are the code of some language, so a name such as `old-new.txt` is not
    believed: both of its languages must be well known, or be uids.

    Args:
        member: The file.
        context: The user's options.
        side: 0 for the source language, and 1 for the target.

    Raises:
        DataError: If an option and the file's name disagree.
    """
    pair = pair_in_name(member.name)
    believed = pair and all(is_well_known(each) or UID.fullmatch(each) for each in pair)
    named = pair[side] if pair and believed else None
    option, given = [("--from", context.source), ("--to", context.target)][side]
    stated = given and require_uid(context.db, given)
    if named and stated and named[:3] != stated[:3]:
        raise DataError(
            f"{member.location}: its name says {named}, but {option} says {stated}; "
            f"rename it, or add it without {option}"
        )
    return stated or named
