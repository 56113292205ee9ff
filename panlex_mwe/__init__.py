"""PanLex in DuckDB: offline translations, and how literal a multiword expression is."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from panlex_mwe.errors import DataError, LanguageError, PanlexError, UsageError
from panlex_mwe.version import __version__

if TYPE_CHECKING:
    from panlex_mwe.client import Lexicon
    from panlex_mwe.downloads import download
    from panlex_mwe.evaluation.evaluate import evaluate
    from panlex_mwe.evaluation.fit import fit
    from panlex_mwe.evaluation.fitted import Fitted
    from panlex_mwe.ingest.build import ingest
    from panlex_mwe.ingest.upgrade import upgrade
    from panlex_mwe.lookup.expressions import Expressions
    from panlex_mwe.report.reproduce import reproduce
    from panlex_mwe.scoring.arrays import Features, Ratings, Scores
    from panlex_mwe.scoring.explain import Explanation, explain
    from panlex_mwe.scoring.method import Method
    from panlex_mwe.scoring.methods.corpus import Corpus
    from panlex_mwe.scoring.methods.lexical.method import Lexical
    from panlex_mwe.scoring.methods.paper.method import Paper
    from panlex_mwe.scoring.methods.semantic import Semantic
    from panlex_mwe.scoring.score import score
    from panlex_mwe.scoring.whole_language import score_all

__all__ = [
    "Corpus",
    "DataError",
    "Explanation",
    "Expressions",
    "Features",
    "Fitted",
    "LanguageError",
    "Lexical",
    "Lexicon",
    "Method",
    "PanlexError",
    "Paper",
    "Ratings",
    "Scores",
    "Semantic",
    "UsageError",
    "__version__",
    "download",
    "evaluate",
    "explain",
    "fit",
    "ingest",
    "reproduce",
    "score",
    "score_all",
    "upgrade",
]

# These are imported on first use, so that a look-up does not wait for polars and scipy.
_MODULES = {
    "Corpus": "scoring.methods.corpus",
    "Explanation": "scoring.explain",
    "Expressions": "lookup.expressions",
    "Features": "scoring.arrays",
    "Fitted": "evaluation.fitted",
    "Lexical": "scoring.methods.lexical.method",
    "Lexicon": "client",
    "Method": "scoring.method",
    "Paper": "scoring.methods.paper.method",
    "Ratings": "scoring.arrays",
    "Scores": "scoring.arrays",
    "Semantic": "scoring.methods.semantic",
    "download": "downloads",
    "evaluate": "evaluation.evaluate",
    "explain": "scoring.explain",
    "fit": "evaluation.fit",
    "ingest": "ingest.build",
    "reproduce": "report.reproduce",
    "score": "scoring.score",
    "score_all": "scoring.whole_language",
    "upgrade": "ingest.upgrade",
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
