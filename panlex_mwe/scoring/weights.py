"""The JSON file that `fit` writes and `--weights` reads. The shipped weights are such files too."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from panlex_mwe.errors import DataError
from panlex_mwe.files import DATA, StrPath
from panlex_mwe.tables.grid import read_text


@dataclass(frozen=True)
class WeightsFile:
    """What scoring reads from the file.

    Attributes:
        method: The name of a registered method.
        options: The method's fields, other than `learned`.
        learned: What its `fit` learned.
    """

    method: str
    options: dict[str, Any]
    learned: Any


Contents = TypeVar("Contents", bound=WeightsFile)


def shipped_weights(method: str) -> Path:
    """Return the path of the weights that come with the package, for the method of this name."""
    return DATA / "weights" / f"{method}.json"


def read_weights(path: StrPath, contents: type[Contents]) -> Contents:
    """Read the file at `path`, and check that it has the fields of the class `contents`."""
    try:
        return msgspec.json.decode(read_text(path, None), type=contents)
    except msgspec.MsgspecError as error:
        raise DataError(f"{path} is not a file of weights as `fit` writes them: {error}") from error
