"""The closed word classes of English, which `data/function_words.toml` lists."""

import tomllib
from functools import cache
from typing import Literal

from panlex_mwe.files import DATA


@cache
def function_words(kind: Literal["grammar", "particles", "subjects"]) -> list[str]:
    """Return the words of one `kind`."""
    lists = tomllib.loads((DATA / "function_words.toml").read_text(encoding="utf-8"))
    return list(lists[kind].split())
