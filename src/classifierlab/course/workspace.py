"""The student's own folder of notebooks. Nothing that the student has changed is ever overwritten."""

import hashlib
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from classifierlab.errors import InputError
from classifierlab.files import write_whole
from classifierlab.folders import course_folder
from classifierlab.language import _

# A line for each notebook that was ever copied here: its name and its hash. Lines are only added.
RECORD = ".classifierlab-copies"


@dataclass(frozen=True)
class Delivery:
    """What `deliver` did, by file name."""

    copied: list[str]
    kept: list[str]
    beside: dict[str, str]  # a changed file, and the newer edition put next to it


def _entry(name: str, content: bytes) -> bytes:
    return f"{name} {hashlib.sha256(content).hexdigest()}".encode()


def _free_name(path: Path) -> Path:
    names = (path.with_name(f"{path.stem}-v{edition}{path.suffix}") for edition in count(2))
    return next(name for name in names if not name.exists())


def deliver(folder: Path, language: str) -> Delivery:
    """Copy a language's notebooks. An untouched older copy is replaced; a changed one gets the new one beside it."""
    originals = sorted((course_folder("notebooks") / language).glob("*.ipynb"))
    if not originals:
        raise InputError(
            _("There are no notebooks in this language yet. Run `classifierlab build --lang {code}`.").format(
                code=language
            )
        )
    folder.mkdir(parents=True, exist_ok=True)
    record = folder / RECORD
    given = set(record.read_bytes().splitlines()) if record.exists() else set()
    delivery = Delivery([], [], {})
    for original in originals:
        name, content, target = original.name, original.read_bytes(), folder / original.name
        present = target.read_bytes() if target.exists() else None
        if present == content:
            pass
        elif present is None or _entry(name, present) in given:
            write_whole(target, content)
            delivery.copied.append(name)
        elif _entry(name, content) in given:
            delivery.kept.append(name)
        else:
            neighbour = _free_name(target)
            write_whole(neighbour, content)
            delivery.beside[name] = neighbour.name
        given.add(_entry(name, content))
    write_whole(record, b"\n".join(sorted(given)) + b"\n")
    return delivery
