"""When a node becomes a leaf."""

from dataclasses import dataclass

from classifierlab.language import N_
from classifierlab.trees.impurity import ROUNDING
from classifierlab.trees.node import Node

REASONS = {
    "one_class": N_("all its cases are of one class"),
    "dominance": N_("one class is dominant enough"),
    "max_depth": N_("it is as deep as the tree may grow"),
    "min_samples_split": N_("it has too few cases to be split"),
    "no_test": N_("no test can tell its cases apart"),
    "min_samples_leaf": N_("every test would leave too few cases in a branch"),
    "min_gain": N_("the best test gains too little"),
    "pruned": N_("its branches were pruned"),
    "by_hand": N_("it was given no test"),
}


@dataclass(frozen=True)
class StopRules:
    max_depth: int | None = None
    min_samples_split: int = 2
    dominance: float = 1.0
    min_gain: float = 0.0

    def before_search(self, node: Node) -> str | None:
        """The first rule that makes this node a leaf without a look at any test."""
        counts = node.counts.tolist()
        size, largest = sum(counts), max(counts)
        if largest == size:
            return "one_class"
        if largest / size >= self.dominance - ROUNDING:
            return "dominance"
        if self.max_depth is not None and node.depth >= self.max_depth:
            return "max_depth"
        if size < self.min_samples_split:
            return "min_samples_split"
        return None

    def after_search(self, gain: float) -> str | None:
        # By default a test that gains nothing is still taken: in XOR the gain comes one level later.
        return "min_gain" if gain < self.min_gain * (1 - ROUNDING) else None
