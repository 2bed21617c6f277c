"""Explorers: figures with sliders. Put the call on a cell's last line. Each returns an ipywidgets box."""

from classifierlab.explore.curves import costs, threshold
from classifierlab.explore.matrix import counts

__all__ = ["costs", "counts", "threshold"]
