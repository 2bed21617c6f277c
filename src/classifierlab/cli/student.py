"""The student's commands."""

import argparse
from pathlib import Path

from classifierlab import language
from classifierlab.cli import edition
from classifierlab.cli.commands import Commands, keep_language, tell_what_was_kept
from classifierlab.files import folders
from classifierlab.inputs.errors import InputError
from classifierlab.language import _


def _given() -> Path | None:
    """An edition that came with the package gives way to one that the student was given, as it does in a kernel."""
    return None if folders.edition() == folders.installed() / folders.SHIPPED else folders.edition()


def _folder(options: argparse.Namespace) -> Path:
    """A student who was given an edition goes on with it, whatever the system's language."""
    usual = Path.home() / f"classifierlab-{language.current().code}"
    with_edition = [path.parent for path in sorted(Path.home().glob(f"classifierlab-*/{folders.REMEMBERED}"))]
    if with_edition and usual not in with_edition and not (options.lang or _given()):
        usual = with_edition[0]
    return Path(options.folder or usual).expanduser()


def start(options: argparse.Namespace) -> int:
    from classifierlab.course.editions import packing
    from classifierlab.course.student import lab, workspace

    lab.check_options(options.jupyter_options)
    folder = _folder(options)
    kept, given = folder / folders.REMEMBERED, _given()
    with edition.in_use(None if given or not kept.exists() else str(kept)):
        own, found = edition.own_language(), workspace.language_of(folder, "*.ipynb")
        if own and (found or language.current().code) != own:
            message = _(
                "This edition is in another language than the one asked for, or than the folder holds. Use "
                "`--lang {code}` and a new folder."
            )
            raise InputError(message, code=own)
        if other_language := keep_language(options, found):
            print(other_language)
        if not edition.refreshed([language.current().code]):
            return 1
        if given and options.edition:
            packing.remember(given, folder)
        _open(folder, options.jupyter_options)
    return 0


def _open(folder: Path, jupyter_options: list[str]) -> None:
    from classifierlab.course.student import lab, workspace
    from classifierlab.course.text.source import CONTENTS

    notebooks = workspace.notebooks(language.current().code)
    already_there = {name for name in notebooks if (folder / name).exists()}
    delivery = workspace.deliver(folder, notebooks)
    print(_("Your notebooks are in {folder}").format(folder=folder.resolve()))
    if already_there:  # on a first start everything is new, which is no news
        for name in delivery.copied:
            news = _("Updated to a newer edition: {name}") if name in already_there else _("Added: {name}")
            print(news.format(name=name))
    tell_what_was_kept(delivery)
    print(_("Starting JupyterLab. Leave this window open while you work; Ctrl+C stops it."), flush=True)
    lab.launch(folder, CONTENTS, jupyter_options, notebooks.values())


def doctor(options: argparse.Namespace) -> int:
    import platform
    import sys
    from importlib.metadata import version

    from classifierlab.course.student.doctor import examine

    print(f"classifierlab {version('classifierlab')}, Python {platform.python_version()}, {sys.prefix}", flush=True)
    healthy = True
    for title, faults in examine(_folder(options).absolute()):
        print("✗" if faults else "✓", title, flush=True)
        for fault in faults:
            print(f"    {fault.problem}\n    → {fault.remedy}", flush=True)
        healthy &= not faults
    print(_("Everything is in order.") if healthy else _("Mend the first fault, then run this check again."))
    return 0 if healthy else 1


def add_to(commands: Commands) -> None:
    folder = _("default: classifierlab-L in your home folder")
    sub = commands.add(start, _("copy the notebooks to your folder and open them in JupyterLab"))
    sub.add_argument("folder", nargs="?", type=Path, metavar="FOLDER", help=folder)
    sub.epilog = _("Options after -- go to JupyterLab, as in: classifierlab start -- --port=9000 --no-browser")

    sub = commands.add(doctor, _("check the installation and say how to mend it"))
    sub.add_argument("folder", nargs="?", type=Path, metavar="FOLDER", help=folder)
