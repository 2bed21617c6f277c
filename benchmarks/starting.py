"""How long the command and the import keep one waiting, against importing NumPy."""

import subprocess
import sys
import time
from functools import partial

from benchmarks.measuring import against, in_turns, ratios, require_agreement

STARTS = {
    "`import classifierlab`": ["-c", "import classifierlab"],
    "`classifierlab --help`": ["-m", "classifierlab", "--help", "--lang", "en"],
    "`classifierlab --help`, in Portuguese": ["-m", "classifierlab", "--help", "--lang", "pt"],
    "`classifierlab --help`, in Polish": ["-m", "classifierlab", "--help", "--lang", "pl"],
}


def python(arguments):
    return subprocess.run([sys.executable, *arguments], check=True, capture_output=True).stdout


def measure():
    works = [partial(python, arguments) for arguments in [["-c", "import numpy"], *STARTS.values()]]
    (numpy, *times), (_, _, *helps) = in_turns(works, 11, time.perf_counter)
    require_agreement("the number of languages that the help came in", len(set(helps)), len(helps))
    return ratios(against(name, "`import numpy`", ours, numpy, 2) for name, ours in zip(STARTS, times, strict=True))
