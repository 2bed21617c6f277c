"""What all the parts share: timing in turns, checking answers, and writing Markdown."""

import statistics
import time
import tracemalloc

import numpy as np


def timed(work, clock=time.process_time):
    start = clock()
    result = work()
    return clock() - start, result


def in_turns(works, rounds, clock=time.process_time):
    """Each work's median time, and its answer. They take turns, so that a busy machine slows all alike."""
    runs = [[timed(work, clock) for work in works] for _ in range(rounds)]
    times = [statistics.median(seconds for seconds, _ in column) for column in zip(*runs, strict=True)]
    return times, [answer for _, answer in runs[-1]]


def repeated(work, times):
    """For work too brief for the clock: Windows counts processor time in steps of 16 ms."""

    def many():
        for _ in range(times - 1):
            work()
        return work()

    return many


def extra_memory(work):
    """The most that is held at once, beyond what was held before. NumPy tells tracemalloc of its arrays."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def require_agreement(work, ours, theirs, tolerance=1e-9):
    if np.shape(ours) != np.shape(theirs) or not np.allclose(ours, theirs, rtol=0, atol=tolerance):
        raise SystemExit(f"The answers differ in: {work}\nOurs: {ours}\nThe peer's: {theirs}")


def duration(seconds):
    unit, size = next(pair for pair in [("s", 1), ("ms", 1e-3), ("µs", 1e-6)] if seconds >= pair[1] or pair[0] == "µs")
    return f"{seconds / size:.{1 if seconds < 10 * size else 0}f} {unit}"


def mebibytes(size):
    return f"{size / 2**20:.{1 if size < 10 * 2**20 else 0}f} MiB"


def marked(text, missed):
    return f"**{text}**" if missed else text


def against(work, peer, ours, theirs, most=None, words=duration):
    """A row that sets our figure against a peer's, in bold if the ratio is over its target."""
    ratio = marked(f"{ours / theirs:#.2g}".rstrip("."), most is not None and ours / theirs > most)
    return [work, peer, words(ours), words(theirs), ratio, "none" if most is None else f"{most:.3g}"]


def table(header, rows, text_columns=1):
    rule = ["---"] * text_columns + ["--:"] * (len(header) - text_columns)
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, rule, *rows])


def ratios(rows):
    return table(["work", "set against", "ours", "theirs", "ratio", "target"], rows, text_columns=2)
