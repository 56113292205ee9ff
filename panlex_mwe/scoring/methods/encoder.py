"""A pretrained encoder of short texts, on ONNX Runtime."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from panlex_mwe.errors import MethodUnavailable
from panlex_mwe.scoring.method import digest

# A model may have its network under any of these names. The first is the smallest and quickest.
_NETWORKS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_TOKENIZER = "tokenizer.json"
_BATCH_TOKENS, _LONGEST = 1024, 32
_NEEDS_EXTRA = (
    "--method semantic needs its extra: in the project's folder, pip install '.[semantic]'"
)


@dataclass(frozen=True)
class Encoder:
    """The two files of a model: its network and its tokenizer."""

    network: Path
    tokenizer: Path

    def digest(self) -> str:
        """Return a short hash that changes when the files do."""
        facts = [
            (str(path.resolve()), path.stat().st_size, path.stat().st_mtime_ns)
            for path in (self.network, self.tokenizer)
        ]
        return digest(ascii(facts))

    def encode(self, texts: Sequence[str], *, alone: bool = False) -> NDArray[np.float32]:
        """Return the mean of the token vectors of each text.

        Args:
            texts: One or more short texts.
            alone: Whether to run each text by itself. That is slower, but a quantised network
                otherwise gives a text a vector that depends a little on the rest of its batch.
        """
        tokenizer, session = _load(self)
        tokens = [encoding.ids for encoding in tokenizer.encode_batch(list(texts))]
        lengths, order, rows = np.array([len(ids) for ids in tokens]), [], []
        # Texts of one length need no padding.
        for length in np.unique(lengths):
            alike = np.flatnonzero(lengths == length)
            count = len(alike) if alone else -(-len(alike) * length // _BATCH_TOKENS)
            for batch in np.array_split(alike, count):
                ids = np.array([tokens[index] for index in batch], np.int64)
                inputs = {
                    "input_ids": ids,
                    "attention_mask": np.ones_like(ids),
                    "token_type_ids": np.zeros_like(ids),
                }
                states = session.run(
                    None, {one.name: inputs[one.name] for one in session.get_inputs()}
                )[0]
                order.append(batch)
                rows.append(states.mean(axis=1))
        encoded: NDArray[np.float32] = np.vstack(rows)[np.concatenate(order).argsort()]
        return encoded


@lru_cache(maxsize=1)
def _load(encoder: Encoder) -> tuple[Any, Any]:
    """Return the tokenizer, and a session that runs the network."""
    try:
        import onnxruntime
        from tokenizers import Tokenizer, Truncation
    except ImportError:
        raise MethodUnavailable(_NEEDS_EXTRA) from None
    try:
        tokenizer = Tokenizer.from_file(str(encoder.tokenizer))
        session = onnxruntime.InferenceSession(encoder.network, providers=["CPUExecutionProvider"])
    except Exception as error:  # Both libraries raise bare exceptions.
        raise MethodUnavailable(f"cannot load {encoder.network}: {_first_line(error)}") from error
    tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=_LONGEST)
    return tokenizer.compile(), session


def find_encoder(model: str) -> Encoder:
    """Return the files of the model in this folder or with this name, fetching them once."""
    if (folder := Path(model)).is_dir():
        networks = [folder / name for name in _NETWORKS if (folder / name).is_file()]
        if not networks or not (folder / _TOKENIZER).is_file():
            raise MethodUnavailable(f"the folder {model} needs {_TOKENIZER} and {_NETWORKS[1]}")
        return Encoder(networks[0], folder / _TOKENIZER)
    try:
        from huggingface_hub import hf_hub_download
    except ImportError:
        raise MethodUnavailable(_NEEDS_EXTRA) from None
    cause = ""
    # What was fetched before is used without asking the hub, so that scoring works offline.
    for offline in (True, False):
        for network in _NETWORKS:
            try:
                paths = (
                    hf_hub_download(model, name, local_files_only=offline)
                    for name in (network, _TOKENIZER)
                )
                return Encoder(*map(Path, paths))
            except Exception as error:  # The hub's client raises many kinds, with no common base.
                cause = _first_line(error)
    raise MethodUnavailable(
        f"cannot load the model {model} as ONNX (--model also takes a folder): {cause}"
    )


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]
