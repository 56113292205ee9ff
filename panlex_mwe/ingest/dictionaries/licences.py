"""From a dictionary's statement of its licence, to PanLex's code for that kind of licence."""

import re

_CREATIVE_COMMONS = re.compile(
    r"creativecommons\.org/licenses/([a-z-]+)(?:/(\d\.\d))?|\bcc[ -](by[a-z-]*)(?: (\d\.\d))?"
)
# The first that a statement fits is its licence. Each is a code, a name and a pattern.
_KINDS = [
    ("gl", "LGPL", r"\blgpl|(lesser|library) general public"),
    ("gp", "GPL", r"\ba?gpl|general public licen"),
    ("gd", "GFDL", r"\bg?fdl\b|free documentation licen"),
    ("cc", "CC0", r"\bcc0\b|publicdomain/zero"),
    ("cc", "Creative Commons", rf"creative ?commons|{_CREATIVE_COMMONS.pattern}"),
    ("mi", "MIT", r"\bmit licen|licenses/mit\b|^mit$"),
    ("pd", "public domain", r"public ?domain"),
]


def classify_licence(statement: str | None) -> tuple[str, str]:
    """Return the code for the column `license` and a short name, given a licence's `statement`."""
    text = " ".join((statement or "").lower().split())
    for code, name, pattern in _KINDS:
        if re.search(pattern, text):
            if name == "Creative Commons" and (terms := _CREATIVE_COMMONS.search(text)):
                return code, " ".join(["CC", *filter(None, terms.groups())]).upper()
            return code, name
    return "zz", "terms of their own" if text else "no licence stated"
