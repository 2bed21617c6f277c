"""Reading the files that ship with the package. Their credit and licences are in `files/README.md`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from classifierlab.inputs.cases import Column
from classifierlab.language import _


def read(name: str, **options: Any) -> pd.DataFrame:
    table: pd.DataFrame = pd.read_csv(Path(__file__).parent / "files" / name, encoding="utf-8", **options)
    return table


def categories(column: Column, levels: Iterable[str]) -> Column:
    """Translated categories that keep this order, so that a tree is the same in every language."""
    result: Column = column.astype(pd.CategoricalDtype(list(levels))).cat.rename_categories(_)
    return result
