"""The student's commands."""

import argparse
from pathlib import Path

from classifierlab import language
from classifierlab.cli.commands import Commands, tell_what_was_kept
from classifierlab.language import _


def start(options: argparse.Namespace) -> int:
    from classifierlab.course import lab, workspace
    from classifierlab.course.source import CONTENTS

    code = language.current().code
    folder = (options.folder or Path.home() / f"classifierlab-{code}").expanduser()
    delivery = workspace.deliver(folder, workspace.notebooks(code))
    print(_("Your notebooks are in {folder}").format(folder=folder.resolve()))
    tell_what_was_kept(delivery)
    print(_("Starting JupyterLab. Leave this window open while you work; Ctrl+C stops it."), flush=True)
    lab.launch(folder, CONTENTS, options.jupyter_options)
    return 0


def add_to(commands: Commands) -> None:
    sub = commands.add(start, _("copy the notebooks to your folder and open them in JupyterLab"))
    sub.add_argument(
        "folder", nargs="?", type=Path, metavar="FOLDER", help=_("default: classifierlab-L in your home folder")
    )
    sub.epilog = _("Options after -- go to JupyterLab, as in: classifierlab start -- --port=9000 --no-browser")
