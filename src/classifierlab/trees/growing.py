"""Top-down induction: stop, or choose a test, part the cases, and go on with each part."""

from itertools import count

from classifierlab.trees.node import Node
from classifierlab.trees.search.best import Search
from classifierlab.trees.stopping import StopRules


def grow(search: Search, rules: StopRules) -> Node:
    """The textbook's recursion, with a list of waiting nodes in place of the call stack."""
    cases = search.all_cases()
    root = Node(cases.counts, search.impurity(cases.counts), depth=0)
    waiting, numbers = [(root, cases)], count()
    while waiting:
        node, cases = waiting.pop()
        node.number = next(numbers)

        node.stop_reason = rules.before_search(node)
        if node.stop_reason:
            continue
        best = search.best_test(cases)
        node.stop_reason = rules.after_search(best.gain) if best else search.why_no_test(cases)
        if node.stop_reason or not best:
            continue

        node.test, node.missing_branch, node.gain, node.ties = best
        parts = search.partition(cases, node)
        node.children = [Node(part.counts, search.impurity(part.counts), node.depth + 1) for part in parts]
        waiting += reversed(list(zip(node.children, parts, strict=True)))
    return root
