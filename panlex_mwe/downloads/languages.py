"""The `--languages` of a download, which are read without a database."""

import re

from panlex_mwe.errors import UsageError
from panlex_mwe.ingest.aliases import iso_code


def means_all(languages: list[str]) -> bool:
    """Tell whether `languages` has the word `all`. The language with that code is `all-000`."""
    return any(name.lower() == "all" for name in languages)


def language_codes(languages: list[str]) -> list[str]:
    """Return the ISO 639-3 code of each language, without repeats.

    Args:
        languages: Uids, ISO 639 codes or English names. A uid keeps its own code, so `ara-000`
            gives `ara`, while the macrolanguage `ara` gives its standard member `arb`.
    """
    codes = []
    for name in languages:
        uid = re.fullmatch(r"([a-z]{3})-[0-9]{3}", name.lower())
        if not (code := uid[1] if uid else iso_code(name.partition("-0")[0])):
            raise UsageError(f"{name!r} is not an ISO 639 code or name")
        codes.append(code)
    return list(dict.fromkeys(codes))
