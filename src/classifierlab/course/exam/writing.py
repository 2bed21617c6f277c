"""Putting an exam's files into a folder: all of them, or none."""

from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path

from classifierlab.course.exam.answers import answer_table
from classifierlab.course.exam.exam import Exam
from classifierlab.course.exam.moodle import question_bank
from classifierlab.course.exam.sheets import key_html, paper_html, printable
from classifierlab.errors import InputError
from classifierlab.files import write_whole
from classifierlab.language import _

PAPERS, KEYS = "papers", "keys"


def exam_files(exam: Exam) -> dict[str, bytes]:
    """Everything that holds an answer goes under `keys`, so that `papers` can be sent to a print shop as it is."""
    files = {f"{KEYS}/answers.csv": answer_table(exam), f"{KEYS}/moodle.xml": question_bank(exam)}
    for folder, stem, render in ((PAPERS, "paper", paper_html), (KEYS, "key", key_html)):
        articles = {number: render(exam, number) for number in exam.papers}
        files[f"{folder}/all-{folder}.html"] = printable(exam, articles).encode()
        for number, article in articles.items():
            files[f"{folder}/{stem}-{exam.padded(number)}.html"] = printable(exam, {number: article}).encode()
    return files


def write_all(files: Mapping[str, bytes], folder: Path) -> None:
    """Files that are there already must be the same: they may be the only key to an exam that has been sat."""
    paths = {folder / name: content for name, content in files.items()}
    for path, content in paths.items():
        if path.exists() and path.read_bytes() != content:
            message = _("{path} already exists and differs, so nothing was written. Choose another folder.")
            raise InputError(message.format(path=path))
    with ExitStack() as undo:
        for path, content in paths.items():
            if not path.exists():
                write_whole(path, content)
                undo.callback(path.unlink)
        undo.pop_all()
