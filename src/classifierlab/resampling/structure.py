"""How much a model itself changes from one split to the next."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from classifierlab.display import Shown, html_table, paragraph, text_table
from classifierlab.language import _, number
from classifierlab.metrics.matrix import ratio
from classifierlab.resampling.runs import Run
from classifierlab.resampling.splits import Split


@dataclass(frozen=True)
class Structure(Shown):
    """`roots` counts the runs in which each attribute was at the root, and `leaves` has each run's number of leaves.

    Both are empty unless the model is a tree. `disagreement` is how often the models of two runs give a case different
    classes. It counts only cases that both were tested on, since a tree knows its training cases by heart.
    """

    roots: dict[Hashable, int]
    leaves: list[int]
    disagreement: float

    def _sentences(self) -> str:
        text = _("Two runs' models disagree on {share} of the cases that neither was trained on.")
        lines = [text.format(share=number(self.disagreement, ".1%"))]
        if self.leaves:
            lines.append(_("Leaves: from {least} to {most}.").format(least=min(self.leaves), most=max(self.leaves)))
        return "\n".join(lines)

    def _cells(self) -> tuple[list[str], list[list[str]]]:
        rows = [["—" if name is None else str(name), str(count)] for name, count in self.roots.items()]
        return [_("attribute at the root"), _("runs")], rows

    def _text(self) -> str:
        return self._sentences() + ("\n" + text_table(*self._cells()) if self.roots else "")

    def _repr_html_(self) -> str:
        return paragraph(self._sentences()) + (html_table(*self._cells()) if self.roots else "")


def structure_of(runs: Sequence[Run], splits: Sequence[Split]) -> Structure:
    cases = np.concatenate([split.test for split in splits])
    answers = np.concatenate([run.predicted for run in runs]) + 1  # -1 stands for a label that is no class

    def pairs(keys: np.ndarray) -> int:
        times = np.unique(keys, return_counts=True)[1]
        return int(times @ (times - 1)) // 2

    all_pairs, agreeing = pairs(cases), pairs(cases * (answers.max() + 1) + answers)
    shapes = [run.shape for run in runs if run.shape]
    roots = dict(Counter(shape.root for shape in shapes).most_common())
    return Structure(roots, [shape.leaves for shape in shapes], ratio(all_pairs - agreeing, all_pairs))
