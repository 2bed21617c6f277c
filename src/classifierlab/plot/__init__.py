"""Figures. Each function draws on the Axes given as `ax`, or on a new figure, and returns the Axes."""

from classifierlab.plot.curves import costs, roc, trade_off
from classifierlab.plot.matrix import cases, confusion
from classifierlab.plot.ranks import pairs, scores
from classifierlab.plot.style import axes, panels

__all__ = ["axes", "cases", "confusion", "costs", "pairs", "panels", "roc", "scores", "trade_off"]
