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


def _rule(path: dict[tuple[str, int], tuple[Node, int]]) -> str:
    """The branches taken, grouped by attribute. "Or missing" is left out where another condition rules that out."""
    names = [name for name, _bound in path]
    known = {name for (name, _bound), (node, branch) in path.items() if node.missing_branch not in (None, branch)}
    parts = []
    for name, bound in sorted(path, key=lambda key: (names.index(key[0]), key[1])):
        node, branch = path[name, bound]
        assert node.test is not None
        plain, full = node.test._conditions()[branch], conditions(node)[branch]
        parts.append(plain if name in known or full == plain else f"({full})")
    return f" {_('AND')} ".join(parts) or _("all cases")


def rules(root: Node) -> Iterator[tuple[Node, str]]:
    """Each leaf, and the conditions that lead to it. A tighter bound on an attribute replaces a looser one."""
    paths: dict[Node, dict[tuple[str, int], tuple[Node, int]]] = {root: {}}
    for node in walk(root):
        path = paths.pop(node)
        for branch, child in enumerate(node.children):
            assert node.test is not None
            name = str(node.test.attribute)
            bound = -branch if isinstance(node.test, Inequality) else 1 + node.number
            # "It is one of these" makes what was said of the attribute before needless.
            exact = branch == 0 and isinstance(node.test, Equality | Membership)
            kept = {key: path[key] for key in path if not (exact and key[0] == name)}
            paths[child] = kept | {(name, bound): (node, branch)}
        if not node.children:
            yield node, _rule(path)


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
