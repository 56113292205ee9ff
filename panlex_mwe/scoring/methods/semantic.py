"""The lexical method, with a pretrained encoder's knowledge of words added to the lexicon's."""

import logging
from dataclasses import dataclass, replace
from typing import ClassVar
from weakref import WeakKeyDictionary

import numpy as np

from panlex_mwe.client import Lexicon
from panlex_mwe.lexicon.cache import Arrays, cached_arrays, code_digest
from panlex_mwe.lexicon.graph import Graph
from panlex_mwe.lexicon.vectors import Vectors, unit, vectors_for
from panlex_mwe.lookup.expressions import Expressions
from panlex_mwe.scoring.method import Traits, option
from panlex_mwe.scoring.methods.encoder import Encoder, find_encoder
from panlex_mwe.scoring.methods.lexical.features import Measurements
from panlex_mwe.scoring.methods.lexical.method import Lexical
from panlex_mwe.scoring.methods.lexical.nearness import cosines

log = logging.getLogger(__name__)

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
# The encoder's share of a cosine. The rest is that of the lexicon's own vectors.
_ENCODER_SHARE = 0.5
# What this many of the commonest words have in common is taken from every encoding.
_COMMON_WORDS = 8000

_loaded: WeakKeyDictionary[Graph, dict[str, Vectors]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Semantic(Lexical):
    """`Lexical`, with word vectors that a pretrained encoder has a share in.

    Attributes:
        model: The encoder's name on Hugging Face, or its folder.
    """

    name = "semantic"
    weights_name = "semantic"
    whole_features: ClassVar[dict[str, int]] = Lexical.whole_features | {
        "plain_reading": 1,
        "encoded_whole": 1,
    }
    estimate_features: ClassVar[dict[str, int]] = Lexical.estimate_features | {"plain_reading": 1}

    model: str = option(DEFAULT_MODEL, "The ONNX encoder: a Hugging Face name or a folder.")

    @property
    def traits(self) -> Traits:
        """Chunks are smaller than those of `Lexical`, because the vectors are longer."""
        return replace(super().traits, chunk_size=20_000)

    def vectors(self, graph: Graph) -> Vectors:
        """Return the lexicon's word vectors, each followed by the word's encoding."""
        encoder, known = find_encoder(str(self.model)), _loaded.setdefault(graph, {})
        if (name := encoder.digest()) not in known:
            own = vectors_for(graph, "broad")
            code = code_digest(
                "steps/documents.sql",
                "lexicon/vectors.py",
                "scoring/methods/semantic.py",
                "scoring/methods/encoder.py",
            )
            arrays = cached_arrays(
                f"encoded-{graph.fingerprint}-{name}", code, lambda: _joined(own, encoder)
            )
            known[name] = Vectors(own.vocabulary, arrays["matrix"], name)
        return known[name]

    def measure(self, lexicon: Lexicon, expressions: Expressions) -> Measurements:
        """Measure as `Lexical` does, and compare each reading with what the expression means."""
        found, own = super().measure(lexicon, expressions), vectors_for(lexicon.graph, "broad")
        halves = (
            found.placed[name][:, own.matrix.shape[1] :]
            for name in ("plain_reading", "plain_sense")
        )
        found.wholes["encoded_whole"] = cosines(*map(unit, halves))
        return found

    def measure_uncentred(self, graph: Graph, expressions: Expressions) -> Measurements:
        """Add the encoding of each expression's word-for-word reading."""
        found = super().measure_uncentred(graph, expressions)
        rows = np.zeros_like(found.placed["plain_words"])
        if len(texts := found.readings.drop_nulls().unique().sort()):
            encoded = unit(find_encoder(str(self.model)).encode(texts.to_list(), alone=True))
            # The encoder's part of a word vector is its end.
            places = texts.search_sorted(found.readings.drop_nulls()).to_numpy()
            rows[found.readings.is_not_null().to_numpy(), -encoded.shape[1] :] = encoded[places]
        found.placed["plain_reading"] = rows
        return found


def _joined(own: Vectors, encoder: Encoder) -> Arrays:
    log.info("encoding this database's words; this is done once, and takes up to a minute")
    # The last text gives the width of an encoding, even for a lexicon with no common words.
    encoded = unit(encoder.encode([*own.vocabulary["word"], ""]))
    encoded = unit(encoded[:-1] - encoded[:_COMMON_WORDS].mean(axis=0))
    halves = own.matrix * np.sqrt(1 - _ENCODER_SHARE), encoded * np.sqrt(_ENCODER_SHARE)
    return {"matrix": unit(np.hstack(halves)).astype(np.float16)}
