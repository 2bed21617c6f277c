"""Putting files in a user's folder. Nothing that the user has changed is ever overwritten."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import chain, count
from pathlib import Path, PurePosixPath

from classifierlab.errors import InputError
from classifierlab.files import write_whole
from classifierlab.folders import course_folder
from classifierlab.language import _

# A line for each file that was ever put here: its name and its hash. Lines are only added.
RECORD = ".classifierlab-copies"


@dataclass(frozen=True)
class Delivery:
    """What `deliver` did, by file name."""

    copied: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    beside: dict[str, str] = field(default_factory=dict)  # a changed file, and the newer edition put next to it


def notebooks(language: str) -> dict[str, bytes]:
    originals = sorted((course_folder("notebooks") / language).glob("*.ipynb"))
    if not originals:
        message = _("There are no notebooks in this language yet. Run `classifierlab build --lang {code}`.")
        raise InputError(message.format(code=language))
    return {original.name: original.read_bytes() for original in originals}


def _entry(name: str, content: bytes) -> bytes:
    return f"{name} {hashlib.sha256(content).hexdigest()}".encode()


def _given(folder: Path) -> set[bytes]:
    record = folder / RECORD
    return set(record.read_bytes().splitlines()) if record.exists() else set()


def free_place(folder: Path, name: str) -> str:
    """Where a new edition of a file may go: the first of NAME, NAME-v2 and so on that holds no work of the user's."""
    given, path = _given(folder), PurePosixPath(name)
    editions = chain([name], (str(path.with_stem(f"{path.stem}-v{edition}")) for edition in count(2)))
    return next(
        place
        for place in editions
        if not (folder / place).exists() or _entry(name, (folder / place).read_bytes()) in given
    )


def deliver(folder: Path, files: Mapping[str, bytes]) -> Delivery:
    """Write files, named as in "a/b.html". An untouched older copy is replaced; a changed one gets a neighbour."""
    folder.mkdir(parents=True, exist_ok=True)
    given, delivery = _given(folder), Delivery()
    for name, content in files.items():
        if (folder / name).exists() and (folder / name).read_bytes() == content:
            continue
        place = free_place(folder, name)
        if place == name:
            write_whole(folder / name, content)
            delivery.copied.append(name)
        elif _entry(name, content) in given:
            delivery.kept.append(name)
        else:
            write_whole(folder / place, content)
            delivery.beside[name] = place
    given |= {_entry(name, content) for name, content in files.items()}
    write_whole(folder / RECORD, b"\n".join(sorted(given)) + b"\n")
    return delivery
