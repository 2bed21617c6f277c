"""Putting files in a user's folder. Nothing that the user has changed is ever overwritten."""

import hashlib
from collections.abc import Iterator, Mapping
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


def _editions(name: str) -> Iterator[str]:
    path = PurePosixPath(name)
    return chain([name], (str(path.with_stem(f"{path.stem}-v{edition}")) for edition in count(2)))


def deliver(folder: Path, files: Mapping[str, bytes]) -> Delivery:
    """Write files, named as in "a/b.html". An untouched older copy is replaced; a changed one gets a neighbour."""
    folder.mkdir(parents=True, exist_ok=True)
    record = folder / RECORD
    given = set(record.read_bytes().splitlines()) if record.exists() else set()
    delivery = Delivery()
    for name, content in files.items():

        def changed(place: str, name: str = name) -> bool:
            return (folder / place).exists() and _entry(name, (folder / place).read_bytes()) not in given

        if (folder / name).exists() and (folder / name).read_bytes() == content:
            pass
        elif changed(name) and _entry(name, content) in given:
            delivery.kept.append(name)
        else:
            place = next(place for place in _editions(name) if not changed(place))
            write_whole(folder / place, content)
            if place == name:
                delivery.copied.append(name)
            else:
                delivery.beside[name] = place
        given.add(_entry(name, content))
    write_whole(record, b"\n".join(sorted(given)) + b"\n")
    return delivery
