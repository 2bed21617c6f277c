"""Run with:  uv run --group benchmarks python -m benchmarks [PART ...]"""

import argparse
import importlib
import os
import sys

PARTS = ["metrics", "trees", "starting", "explorers", "browser", "lessons", "scaling"]
THREADS = ["OMP_NUM", "OPENBLAS_NUM", "MKL_NUM", "VECLIB_MAXIMUM", "RAYON_NUM", "POLARS_MAX"]


def main():
    parser = argparse.ArgumentParser("python -m benchmarks", description="Print the tables of docs/performance.md.")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(PARTS)} (default: all)")
    parts = parser.parse_args().parts or PARTS
    if unknown := [part for part in parts if part not in PARTS]:
        parser.error(f"there is no part {unknown[0]!r}; choose from: {', '.join(PARTS)}")
    # The libraries read these when they are imported, so the parts are imported only afterwards.
    os.environ.update({f"{name}_THREADS": "1" for name in THREADS})
    # A student's Python keeps its compiled modules, so the programs started from here must too.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.stdout.reconfigure(encoding="utf-8")
    for part in parts:
        print(f"## {part.capitalize()}\n\n{importlib.import_module(f'benchmarks.{part}').measure()}\n", flush=True)


if __name__ == "__main__":
    main()
