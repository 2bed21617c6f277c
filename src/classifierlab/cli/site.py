"""The `site` command."""

import argparse
import sys
from importlib.util import find_spec
from pathlib import Path

from classifierlab.cli.commands import Commands, chosen_languages, tell_what_was_kept
from classifierlab.errors import InputError
from classifierlab.language import _

EXTRA = ["sphinx", "myst_nb", "furo"]


def site(options: argparse.Namespace) -> int:
    if not all(find_spec(name) for name in EXTRA):
        message = _("The site needs Sphinx, myst-nb and furo. Install them with `{command}`, and try again.")
        raise InputError(message.format(command="pip install sphinx myst-nb furo"))
    out, codes = options.out.expanduser(), chosen_languages(options)
    if out.is_file():
        raise InputError(_("{path} is a file. Give `--out` a folder.").format(path=out))

    from classifierlab.course.site.building import build
    from classifierlab.course.workspace import deliver

    print(_("Building the site. This may take a minute."), flush=True)
    files, warnings = build(codes)
    sys.stderr.write(warnings)
    tell_what_was_kept(deliver(out, files))
    print(_("The site is ready. Open {path}").format(path=out.resolve() / "index.html"))
    return 0


def add_to(commands: Commands) -> None:
    sub = commands.add(site, _("build the course as a website that needs no Python"), all_languages=True)
    sub.add_argument("--out", type=Path, required=True, metavar="DIR", help=_("the folder for the site"))
