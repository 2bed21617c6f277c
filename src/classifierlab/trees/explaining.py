"""Why a node split or stopped, and why a case got its class."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from classifierlab.display import Explanation
from classifierlab.language import _, number
from classifierlab.trees import impurity
from classifierlab.trees.attributes import Data
from classifierlab.trees.node import Node
from classifierlab.trees.node_tests import MISSING, NO_BRANCH, words
from classifierlab.trees.stopping import REASONS
from classifierlab.trees.wording import conditions, impurity_name

MOST_TERMS = 8


def decision(node: Node, classes: Sequence[Any]) -> str:
    """What became of a node, and why."""
    if node.test is None:
        tied = np.sum(node.counts == node.counts.max()) > 1
        return _("Node #{node} is a leaf, because {reason}. It predicts: {name}.").format(
            node=node.number, reason=_(REASONS[node.stop_reason or "by_hand"]), name=classes[node._majority]
        ) + (" " + _("The classes are tied, so it takes the first.")) * int(tied)
    text = _("Node #{node} asks: {test}. The gain is {gain}.").format(
        node=node.number, test=node.test, gain=number(node.gain, ".3f")
    )
    if node.ties:
        tie = _("A test on {names} was just as good; the first was taken.")
        text += " " + tie.format(
            names=", ".join(map(str, node.ties[:MOST_TERMS])) + ", …" * (len(node.ties) > MOST_TERMS)
        )
    return text


def counts_table(node: Node, classes: Sequence[Any], criterion: str) -> tuple[list[str], list[list[str]]]:
    named = [(_("before the test") if node.children else _("all cases"), node)]
    named += zip(conditions(node), node.children, strict=True)
    rows = [[name, *map(str, part.counts), str(part._size), number(part.impurity, ".3f")] for name, part in named]
    return ["", *map(str, classes), _("cases"), impurity_name(criterion)], rows


def arithmetic(node: Node, criterion: str) -> str:
    branches = [child.counts for child in node.children]
    given = number(impurity.impurity_given_test(branches, impurity.IMPURITY[criterion]), ".3f")
    terms = [f"{child._size}/{node._size} × {number(child.impurity, '.3f')}" for child in node.children[:MOST_TERMS]]
    total, gain = " + ".join(terms + ["…"] * (len(branches) > MOST_TERMS)), number(node.gain, ".3f")
    given_name = _("Gini given the test") if criterion == "gini" else _("entropy given the test")
    lines = [f"{given_name} = {total} = {given}", f"{_('gain')} = {number(node.impurity, '.3f')} − {given} = {gain}"]
    if criterion == "gain_ratio":
        spread = impurity.split_information(branches)
        lines.append(f"{_('gain ratio')} = {gain} / {number(spread, '.3f')} = {number(node.gain / spread, '.3f')}")
    return "\n".join(lines)


def of_node(node: Node, classes: Sequence[Any], criterion: str) -> Explanation:
    closing = arithmetic(node, criterion) if node.children else ""
    return Explanation(decision(node, classes), *counts_table(node, classes, criterion), closing)


def _step(node: Node, branch: int, asked: int, values: str) -> str:
    if asked == NO_BRANCH:
        return _("{values}. No training case here had this value, so the case stops at this node.").format(
            values=values
        )
    if asked != MISSING:
        assert node.test is not None
        condition = node.test._conditions()[branch]
        if condition == values:
            return f"{values}."
        return _("{values}, so: {condition}.").format(values=values, condition=condition)
    if node.missing_branch is None:
        text = _("{values}. The case follows the largest branch: {condition}.")
    else:
        text = _("{values}. The case goes where missing values went in training: {condition}.")
    return text.format(values=values, condition=conditions(node)[branch])


def of_case(root: Node, data: Data, typed: dict[Any, Any], classes: Sequence[Any]) -> Explanation:
    """The path of the one case in `data`. `typed` has its values as the user gave them."""
    node, lines, only_row = root, [], np.array([0])

    def value(name: Any) -> str:
        if np.isnan(data.column(name)[0]):
            return _("{name}: missing").format(name=name)
        return f"{name} = {words(typed[name])}"

    while node.test:
        asked, branch = int(node.test._branches(data, only_row)[0]), int(node._route(data, only_row)[0])
        values = "; ".join(map(value, node.test._names()))
        lines.append(f"#{node.number}: {_step(node, branch, asked, values)}")
        if branch == NO_BRANCH:
            break
        node = node.children[branch]
    verdict = _("#{node}: the prediction is {name}. Training cases of that class here: {count} of {size}.")
    lines.append(
        verdict.format(node=node.number, name=classes[node._majority], count=node.counts.max(), size=node._size)
    )
    return Explanation("\n".join(lines))
