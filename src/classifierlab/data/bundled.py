"""Reading the files that ship with the package. Their credit and licences are in `files/README.md`."""

import pickle
from collections.abc import Callable, Iterable
from functools import cache, wraps
from pathlib import Path
from typing import Any

import pandas as pd

from classifierlab.inputs.cases import Column
from classifierlab.language import _, current

DataSet = tuple[pd.DataFrame, Column]


def read(name: str, **options: Any) -> pd.DataFrame:
    table: pd.DataFrame = pd.read_csv(Path(__file__).parent / "files" / name, encoding="utf-8", **options)
    return table


def remembered(load: Callable[[], DataSet]) -> Callable[[], DataSet]:
    """A checker asks for its lab's data many times, so they are prepared once for each language."""
    # Even a deep copy of a table shares its column names with the original. A pickle shares nothing.
    pickled = cache(lambda _language: pickle.dumps(load()))

    @wraps(load)
    def own_copy() -> DataSet:
        X, y = pickle.loads(pickled(current()))
        return X, y

    return own_copy


def categories(column: Column, levels: Iterable[str]) -> Column:
    """Translated categories that keep this order, so that a tree is the same in every language."""
    result: Column = column.astype(pd.CategoricalDtype(list(levels))).cat.rename_categories(_)
    return result
