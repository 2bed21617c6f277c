"""Classification trees: the tests that a node can ask, and trees built from them by hand."""

from classifierlab.trees.by_hand import HandTree, Split
from classifierlab.trees.growing import grow
from classifierlab.trees.node import Node
from classifierlab.trees.node_tests import (
    Equality,
    Identity,
    Inequality,
    Interval,
    IntervalUnion,
    IsMissing,
    Linear,
    Membership,
)

__all__ = [
    "Equality",
    "HandTree",
    "Identity",
    "Inequality",
    "Interval",
    "IntervalUnion",
    "IsMissing",
    "Linear",
    "Membership",
    "Node",
    "Split",
    "grow",
]
