"""PanLex in DuckDB: offline translations, and how literal a multiword expression is."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from panlex_mwe.errors import DataError, LanguageError, PanlexError, UsageError
from panlex_mwe.version import __version__

if TYPE_CHECKING:
    from panlex_mwe.client import Lexicon
    from panlex_mwe.downloads import download
    from panlex_mwe.evaluation.evaluate import evaluate
    from panlex_mwe.ingest.build import ingest
    from panlex_mwe.report.reproduce import reproduce
    from panlex_mwe.scoring.explain import Explanation, explain
    from panlex_mwe.scoring.score import score
    from panlex_mwe.scoring.whole_language import score_all

__all__ = [
    "DataError",
    "Explanation",
    "LanguageError",
    "Lexicon",
    "PanlexError",
    "UsageError",
    "__version__",
    "download",
    "evaluate",
    "explain",
    "ingest",
    "reproduce",
    "score",
    "score_all",
]

# Imported on first use, so that a look-up does not wait for polars and scipy.
_MODULES = {
    "Explanation": "scoring.explain",
    "Lexicon": "client",
    "download": "downloads",
    "evaluate": "evaluation.evaluate",
    "explain": "scoring.explain",
    "ingest": "ingest.build",
    "reproduce": "report.reproduce",
    "score": "scoring.score",
    "score_all": "scoring.whole_language",
}


# Python binds a subpackage to its name when it is first imported, which would hide the function
# `ingest`. Importing the empty subpackage now and removing that binding settles it for good.
import_module(f"{__name__}.ingest")
del globals()["ingest"]


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
