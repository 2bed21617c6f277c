"""Cutting a grown tree back."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from classifierlab.inputs.cases import Integers
from classifierlab.trees.impurity import ROUNDING
from classifierlab.trees.node import Node, cut, walk
from classifierlab.trees.stopping import StopRules


class Step(NamedTuple):
    """One cut of cost-complexity pruning, and the tree that it leaves."""

    alpha: float
    node: int
    impurity: float
    leaves: int


def subtree_ends(nodes: list[Node]) -> Integers:
    """In reading order, the subtree of node i is the slice from i to `ends[i]`."""
    sizes: dict[Node, int] = {}
    for node in reversed(nodes):
        sizes[node] = 1 + sum(sizes[child] for child in node.children)
    return np.array([start + sizes[node] for start, node in enumerate(nodes)])


def weakest_links(root: Node) -> Iterator[Step]:
    """Cut, again and again, the subtree that removes the least impurity for each leaf that it adds.

    A leaf costs its impurity times its share of the cases, as in scikit-learn. The first step is the whole tree.
    """
    nodes = list(walk(root))
    ends, is_inner = subtree_ends(nodes), np.array([bool(node.children) for node in nodes])
    as_leaf = np.array([node.impurity * node._size for node in nodes]) / root._size
    cost_before, leaves_before = (np.append(0, np.cumsum(each * ~is_inner)) for each in (as_leaf, 1))
    as_subtree, leaves = cost_before[ends] - cost_before[:-1], leaves_before[ends] - leaves_before[:-1]
    alphas = np.where(is_inner, (as_leaf - as_subtree) / np.maximum(leaves - 1, 1), np.inf)
    alpha = 0.0
    yield Step(alpha, -1, float(as_subtree[0]), int(leaves[0]))
    while leaves[0] > 1:
        weakest = int(np.argmax(alphas <= alphas.min() + ROUNDING / 100))
        alpha = max(alpha, float(alphas[weakest]))
        # The node itself, and its ancestors.
        above = np.flatnonzero(ends[: weakest + 1] > weakest)
        as_subtree[above] += as_leaf[weakest] - as_subtree[weakest]
        leaves[above] -= leaves[weakest] - 1
        alphas[above] = (as_leaf[above] - as_subtree[above]) / np.maximum(leaves[above] - 1, 1)
        alphas[weakest : ends[weakest]] = np.inf
        yield Step(alpha, nodes[weakest].number, float(as_subtree[0]), int(leaves[0]))


def by_cost_complexity(root: Node, alpha: float) -> Node:
    """The smallest subtree with the least impurity + alpha × leaves. An alpha of 0 cuts nothing."""
    if alpha == 0:
        return root
    cheapest: dict[Node, float] = {}
    reasons = {}
    for node in reversed(list(walk(root))):
        as_leaf = node.impurity * node._size / root._size + alpha
        as_subtree = sum(cheapest[child] for child in node.children) if node.children else np.inf
        if as_leaf <= as_subtree + ROUNDING / 100:
            reasons[node.number] = "pruned"
        cheapest[node] = min(as_leaf, as_subtree)
    return cut(root, reasons)


def by_stop_rules(root: Node, rules: StopRules) -> Node:
    """The tree that these rules would have grown. A node's test never depends on them, so nothing is searched again."""
    return cut(root, {node.number: reason for node in walk(root) if (reason := rules.before_search(node))})


def by_reduced_error(root: Node, stopping_at: Mapping[int, Integers]) -> Node:
    """From the bottom up, make a node a leaf wherever that adds no error on the validation cases.

    `stopping_at` gives, by node number, the class counts of the validation cases whose path ends there.
    """
    reaching: dict[Node, Integers] = {}
    errors: dict[Node, int] = {}
    reasons = {}
    for node in reversed(list(walk(root))):
        own = stopping_at[node.number]
        reaching[node] = np.sum([own, *(reaching[child] for child in node.children)], axis=0)
        as_leaf = reaching[node].sum() - reaching[node][node._majority]
        as_subtree = own.sum() - own[node._majority] + sum(errors[child] for child in node.children)
        if as_leaf <= as_subtree:
            reasons[node.number] = "pruned"
        errors[node] = min(as_leaf, as_subtree)
    return cut(root, reasons)
