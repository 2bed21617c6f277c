"""Figures. Each function draws on the Axes given as `ax`, or on a new figure, and returns the Axes."""

from classifierlab.plot.curves import costs, roc, trade_off
from classifierlab.plot.matrix import cases, confusion
from classifierlab.plot.plane import regions
from classifierlab.plot.ranks import pairs, scores
from classifierlab.plot.rare import precision_recall, reliability
from classifierlab.plot.study import stability
from classifierlab.plot.style import axes, panels
from classifierlab.plot.trees import tree

__all__ = [
    "axes",
    "cases",
    "confusion",
    "costs",
    "pairs",
    "panels",
    "precision_recall",
    "regions",
    "reliability",
    "roc",
    "scores",
    "stability",
    "trade_off",
    "tree",
]
