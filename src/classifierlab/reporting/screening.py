"""What must be said, and left out, before any model sees a table."""

import math
import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from classifierlab.data.tables.values import as_text
from classifierlab.errors import InputError, listed, quoted
from classifierlab.inputs.cases import Column
from classifierlab.inputs.classes import require_one_spelling
from classifierlab.language import _
from classifierlab.trees.classifier import TreeClassifier
from classifierlab.trees.reading import training_data

MOST_CLASSES, FEWEST_CASES, FEW_CASES = 20, 8, 50
IDENTIFIER_NAME = re.compile(r"(?:^|[\W_])(?:id|nr|no|lp|pesel|cpf|matrícula)(?:$|[\W_])|^#1$", re.IGNORECASE)


@dataclass
class Screened:
    X: pd.DataFrame
    y: Column
    warnings: list[str] = field(default_factory=list)


def _classes(column: Column, warnings: list[str]) -> Column:
    y = column.dropna().astype(object).map(as_text)
    if len(y) < len(column):
        warnings.append(_("Rows with no class, which were left out: {count}.").format(count=len(column) - len(y)))
    if not 2 <= y.nunique() <= MOST_CLASSES:
        message = _(
            "The number of different values in the column {name} is {count}, and a report needs 2 to {most} classes."
        )
        raise InputError(message.format(name=quoted(column.name), count=y.nunique(), most=MOST_CLASSES))
    require_one_spelling(y.unique())
    return y


def _require_enough(y: Column, warnings: list[str]) -> None:
    sizes = y.value_counts()
    facts = {"name": quoted(sizes.idxmin()), "count": sizes.min(), "least": FEWEST_CASES}
    if sizes.min() < FEWEST_CASES:
        message = _(
            "The class {name} has too few cases ({count}), and at least {least} are needed. Merge it or leave it out."
        )
        raise InputError(message.format(**facts))
    if sizes.min() < FEW_CASES:
        warnings.append(
            _("The class {name} has few cases ({count}), so every figure here is very uncertain.").format(**facts)
        )


def _is_date(column: Column) -> bool:
    first = column.dropna().head(50)
    return column.dtype.kind == "M" or all(re.match(r"\d{4}-\d\d-\d\d", str(value)) for value in first)


def _is_identifier(column: Column) -> bool:
    known = column.dropna()
    distinct = known.nunique()
    if not pd.api.types.is_numeric_dtype(column):
        return distinct > max(15, len(known) / 2)
    if (known % 1 != 0).any() or distinct < max(15, 0.9 * len(known)):
        return False
    # Whole numbers that are all different may still be incomes. Serial numbers give themselves away.
    return bool(IDENTIFIER_NAME.search(str(column.name))) or known.max() - known.min() < 1.5 * distinct


def _balanced_accuracy(y: Column, right: Any) -> float:
    return float(pd.Series(np.asarray(right)).groupby(y.to_numpy()).mean().mean())


def _copies(column: Column, y: Column) -> bool:
    """Whether a handful of values, or the mere presence of a value, all but spell out the class."""
    codes = column.factorize()[0] if column.nunique() <= 2 * y.nunique() else column.isna().to_numpy()
    counts = pd.crosstab(codes, y.to_numpy())
    return float((counts / counts.sum()).max(axis=1).sum()) / y.nunique() >= 0.98


def _predicts_alone(column: Column, y: Column) -> bool:
    X, learn, check = column.to_frame(), slice(0, 10_000, 2), slice(1, 10_000, 2)
    training_data(X)  # before the shuffle, so that a refusal names the row's own position
    order = np.random.default_rng(0).permutation(len(y))
    tree = TreeClassifier(max_depth=int(np.log2(y.nunique())) + 2).fit(X.iloc[order[learn]], y.iloc[order[learn]])
    return _balanced_accuracy(y.iloc[order[check]], tree.predict(X.iloc[order[check]]) == y.iloc[order[check]]) >= 0.98


def _reason_to_leave_out(column: Column, y: Column) -> str | None:
    if column.nunique(dropna=False) < 2:
        return _("The column {name} has only one value, and was left out.")
    if _is_date(column):
        return _("The column {name} holds dates, and was left out. An age or a duration would be more useful.")
    if _is_identifier(column):
        return _("The column {name} looks like an identifier, and was left out.")
    if _copies(column, y):
        return _("The column {name} copies the class, and was left out: it is probably a leak.")
    return None


def _without_duplicates(screened: Screened) -> None:
    repeated = pd.concat([screened.X, screened.y], axis=1).duplicated()
    if repeated.mean() > 0.5 or math.prod(screened.X.nunique().tolist()) < 100 * len(repeated):
        text = _("Rows that repeat another: {count}. They were kept, since so few columns make repeats natural.")
    else:
        text = _("Rows that repeat another: {count}. They were left out, so that no case is in both training and test.")
        screened.X, screened.y = screened.X[~repeated], screened.y[~repeated]
    if repeated.any():
        screened.warnings.append(text.format(count=repeated.sum()))


def for_models(table: pd.DataFrame, target: Hashable, ignore: Sequence[Hashable], keep: Sequence[Hashable]) -> Screened:
    warnings: list[str] = []
    y = _classes(table[target], warnings)
    _require_enough(y, [])
    columns = {}
    for name, column in table.loc[y.index].drop(columns=[target, *ignore]).items():
        if name not in keep and (reason := _reason_to_leave_out(column, y)):
            warnings.append(reason.format(name=quoted(name)))
            continue
        is_number = pd.api.types.is_numeric_dtype(column) and not pd.api.types.is_bool_dtype(column)
        is_category = isinstance(column.dtype, pd.CategoricalDtype)
        columns[str(name)] = (
            column.astype(float)
            if is_number
            else column
            if is_category
            else column.map(as_text, na_action="ignore").astype("category")
        )
        if _predicts_alone(columns[str(name)], y):
            text = _(
                "The column {name} predicts the class almost perfectly by itself. Is it known before the class is?"
            )
            warnings.append(text.format(name=quoted(name)))
    if not columns:
        raise InputError(" ".join([*warnings, _("No column is left to learn from. Name one to use with `keep=`.")]))
    screened = Screened(pd.DataFrame(columns), y, warnings)
    _without_duplicates(screened)
    _require_enough(screened.y, warnings)
    return screened


def for_scores(table: pd.DataFrame, target: Hashable, score: Hashable) -> Screened:
    if not pd.api.types.is_numeric_dtype(table[score]):
        message = _("The scores in the column {name} must be numbers, but it holds: {values}.")
        raise InputError(message.format(name=quoted(score), values=listed(table[score].dropna().unique(), 3)))
    scored, warnings = table[table[score].notna()], []
    if len(scored) < len(table):
        warnings.append(_("Rows with no score, which were left out: {count}.").format(count=len(table) - len(scored)))
    y = _classes(scored[target], warnings)
    _require_enough(y, warnings)
    warnings.append(
        _("These figures are honest only if the model that gave the scores was not trained on these cases.")
    )
    return Screened(scored.loc[y.index, [score]].astype(float).rename(columns=str), y, warnings)
