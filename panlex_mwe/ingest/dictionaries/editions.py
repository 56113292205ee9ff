"""Which edition of Wiktionary a file is from, and so what language its glosses are in."""

import gettext
import re
from collections.abc import Collection
from functools import cache

import pycountry

from panlex_mwe.errors import DataError
from panlex_mwe.ingest.dictionaries.codes import language_of_tag, require_uid
from panlex_mwe.ingest.dictionaries.interface import Context
from panlex_mwe.ingest.dictionaries.unpacking import Member

# The editions that Wiktextract reads. Any other is known only by its file's name, or by --to.
_EDITIONS = (
    "cs", "de", "el", "en", "es", "fr", "id", "it", "ja", "ko", "ms", "nl", "pl", "pt", "ru",
    "th", "tr", "vi", "zh",
)  # fmt: skip


@cache
def _translations(edition: str) -> gettext.NullTranslations:
    locale = "zh_CN" if edition == "zh" else edition
    return gettext.translation("iso639-3", pycountry.LOCALES_DIR, [locale], fallback=True)


def _agreement(edition: str, names: Collection[tuple[str, str]]) -> float:
    """Return the share of the languages' `names` that are their names in the edition's language."""
    agree = []
    for code, name in names:
        if language := pycountry.languages.get(alpha_2=code):
            translated = _translations(edition).gettext(language.name)
            # A name that has no translation comes back in English.
            known = edition == "en" or translated != language.name
            agree.append(known and name.casefold() == translated.partition(" (")[0].casefold())
    return sum(agree) / len(agree) if agree else 0


def find_edition(member: Member, context: Context, names: Collection[tuple[str, str]]) -> str:
    """Return the code of the edition that a file is from, such as `en`.

    A file does not state it, but calls German `German` or `Deutsch` or `Allemand`. Where that
    does not settle it, the file's name or `--to` does.

    Args:
        member: The file.
        context: The user's options.
        names: The code and the name of each language in the file's first entries.
    """
    shares = {edition: _agreement(edition, names) for edition in _EDITIONS}
    best = [edition for edition, share in shares.items() if 0.5 < share == max(shares.values())]
    if len(best) == 1:
        return best[0]
    named = re.search(r"(?<![a-z])([a-z]{2,3})-extract", member.name.lower())
    if named and language_of_tag(named[1]):
        return named[1]
    if context.target:
        code = require_uid(context.db, context.target)[:3]
        return next((edition for edition in _EDITIONS if _code_of(edition) == code), code)
    # Languages that ISO 639 names otherwise, or not at all, leave the names without a verdict.
    if (
        member.name.startswith("kaikki.org-dictionary")
        and not any(shares.values())
        and all(name.isascii() and name[:1].isupper() for _, name in names)
    ):
        return "en"
    raise DataError(
        f"{member.location}: cannot tell which edition of Wiktionary it is from; name it as in "
        "fr-extract.jsonl, or give the language of its glosses with --to"
    )


def _code_of(edition: str) -> str:
    return (language_of_tag(edition) or "")[:3]
