"""A tree in words: as indented text, as rules, and as Graphviz's DOT."""

from collections.abc import Iterator, Sequence
from typing import Any

from classifierlab.language import _, current, number
from classifierlab.trees.node import Node, walk
from classifierlab.trees.node_tests import Equality, Identity, Inequality, Membership


def impurity_name(criterion: str) -> str:
    return _("Gini") if criterion == "gini" else _("entropy")


def _with_missing(node: Node, texts: list[str]) -> list[str]:
    if node.missing_branch is not None and not isinstance(node.test, Identity):
        texts[node.missing_branch] = _("{condition} or missing").format(condition=texts[node.missing_branch])
    return texts


def outcomes(node: Node) -> list[str]:
    """A short label for each branch."""
    return _with_missing(node, node.test._outcomes()) if node.test else []


def conditions(node: Node) -> list[str]:
    return _with_missing(node, node.test._conditions()) if node.test else []


def counts_text(node: Node) -> str:
    # Where the comma is the decimal mark, [9, 5] could be read as one number.
    return "[" + f"{current().list_separator} ".join(map(str, node.counts.tolist())) + "]"


def facts(node: Node, criterion: str) -> list[str]:
    """What a picture says of every node, below its test or its class."""
    impurity = f"{impurity_name(criterion)} = {number(node.impurity, '.3f')}"
    return [impurity, _("cases: {count}").format(count=node._size), counts_text(node)]


def as_text(root: Node, classes: Sequence[Any]) -> str:
    lines = [_("Counts are in the order: {classes}").format(classes=", ".join(map(str, classes)))]
    reached_by = {root: _("all cases")}
    for node in walk(root):
        reached_by.update(zip(node.children, conditions(node), strict=True))
        verdict = "" if node.children else f" → {classes[node._majority]}"
        lines.append(f"{'|  ' * node.depth}#{node.number} {reached_by.pop(node)} {counts_text(node)}{verdict}")
    return "\n".join(lines)


def rules(root: Node) -> Iterator[tuple[Node, str]]:
    """Each leaf, and the conditions that lead to it. A tighter bound on an attribute replaces a looser one."""
    paths: dict[Node, dict[tuple[str, int], str]] = {root: {}}
    for node in walk(root):
        path = paths.pop(node)
        for branch, (child, condition) in enumerate(zip(node.children, conditions(node), strict=True)):
            assert node.test is not None
            name = str(node.test.attribute)
            has_or = branch == node.missing_branch and not isinstance(node.test, Identity)
            words = f"({condition})" if has_or else condition
            bound = -branch if isinstance(node.test, Inequality) else 1 + node.number
            # "It is one of these" makes what was said of the attribute before needless.
            exact = branch == 0 and isinstance(node.test, Equality | Membership)
            paths[child] = {key: path[key] for key in path if not (exact and key[0] == name)} | {(name, bound): words}
        if not node.children:
            names = [name for name, _bound in path]
            together = sorted(path, key=lambda key: (names.index(key[0]), key[1]))
            yield node, f" {_('AND')} ".join(path[key] for key in together) or _("all cases")


def _dot_string(*lines: object) -> str:
    # Graphviz reads backslashes and HTML entities even inside quotes.
    escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;", "\n": " ", "\r": " "})
    return '"' + "\\n".join(str(line).translate(escapes) for line in lines) + '"'


def as_dot(root: Node, classes: Sequence[Any], criterion: str) -> str:
    caption = _("Counts are in the order: {classes}").format(classes=", ".join(map(str, classes)))
    lines = ["digraph tree {", f"  label={_dot_string(caption)};", "  ordering=out;", "  node [shape=box];"]
    for node in walk(root):
        label = _dot_string(node.test or classes[node._majority], *facts(node, criterion))
        lines.append(f"  {node.number} [label={label}{'' if node.children else ', style=rounded'}];")
        for child, outcome in zip(node.children, outcomes(node), strict=True):
            lines.append(f"  {node.number} -> {child.number} [label={_dot_string(outcome)}];")
    return "\n".join([*lines, "}"]) + "\n"
