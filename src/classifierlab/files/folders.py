"""Where the course's files are: in the installed course, and in a lecturer's edition that lies over it."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path

EDITION = "CLASSIFIERLAB_COURSE"  # a variable, so that kernels and workers inherit it
INSTALLED = "CLASSIFIERLAB_INSTALLED"
SETTINGS = "edition.toml"
REMEMBERED = ".classifierlab-edition"  # in a student's folder
SHIPPED = "edition"  # beside the installed course's files, in the wheel of a lecturer's website


# Every message and every number asks for the translations, and asking the disk is slow.
@cache
def _installed(elsewhere: str | None) -> Path:
    package = Path(__file__).resolve().parents[1]
    return (
        Path(elsewhere) if elsewhere else package / "bundled" if (package / "bundled").is_dir() else package.parents[1]
    )


@cache
def _edition(named: str | None, here: str, course: Path) -> Path | None:
    folders = [Path(here, named)] if named else [Path(here, REMEMBERED), course / SHIPPED]
    return next((folder for folder in folders if (folder / SETTINGS).is_file()), None)


def installed() -> Path:
    """The folder with `lessons`, `notebooks` and `translations`, in a checkout or a wheel. Tests may name another."""
    return _installed(os.environ.get(INSTALLED))


def edition() -> Path | None:
    """The one that was named, or else the one that came with the working folder's notebooks, or with the package."""
    return _edition(os.environ.get(EDITION), os.getcwd(), installed())  # noqa: PTH109


def course_folder(name: str) -> Path:
    """Where an author's commands write: in the edition, if there is one."""
    return (edition() or installed()) / name


def course_files(folder: str, pattern: str) -> dict[str, Path]:
    """By their names within the folder, in order. An edition's file takes the place of the installed one."""
    roots = [root / folder for root in (installed(), edition()) if root]
    return dict(
        sorted({path.relative_to(root).as_posix(): path for root in roots for path in root.glob(pattern)}.items())
    )


def changes_to(lesson: str, ending: str) -> list[Path]:
    """The edition's files of changes to a lesson. Their names begin with its number."""
    own = edition()
    paths = sorted((own / "changes").glob(f"*{ending}")) if own else []
    return [path for path in paths if re.match(rf"0?{int(lesson[:2])}(?!\d)", path.name)]


def variables() -> dict[str, str]:
    """What another process needs in order to find the same files. A worker may have been started for another job."""
    return {EDITION: str(edition() or ""), INSTALLED: os.environ.get(INSTALLED, "")}


@contextmanager
def variables_set(values: Mapping[str, str]) -> Iterator[None]:
    before = {name: os.environ.get(name, "") for name in values}
    os.environ.update(values)
    try:
        yield
    finally:
        os.environ.update(before)
