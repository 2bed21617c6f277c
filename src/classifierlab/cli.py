"""The `classifierlab` command. Each subcommand imports what it needs, so that `--help` is quick."""

import argparse
import io
import sys
from collections.abc import Sequence
from pathlib import Path

from classifierlab import cli_report, language
from classifierlab.errors import InputError
from classifierlab.language import N_, _
from classifierlab.settings import language_code

# argparse's own words, listed here so that they reach the catalogue.
ARGPARSE_MESSAGES = [
    N_("usage: "),
    N_("options"),
    N_("positional arguments"),
    N_("show this help message and exit"),
    N_("%(prog)s: error: %(message)s\n"),
    N_("unrecognized arguments: %s"),
    N_("the following arguments are required: %s"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
    N_("expected one argument"),
]


def start(options: argparse.Namespace) -> int:
    from classifierlab.course import lab, workspace
    from classifierlab.course.source import CONTENTS

    code = language.current().code
    folder = (options.folder or Path.home() / f"classifierlab-{code}").expanduser()
    delivery = workspace.deliver(folder, code)
    print(_("Your notebooks are in {folder}").format(folder=folder.resolve()))
    for name in delivery.kept:
        print(_("Kept your changes to {name}.").format(name=name))
    for name, newer in delivery.beside.items():
        print(_("Kept your changes to {name}. A newer edition is beside it: {newer}").format(name=name, newer=newer))
    print(_("Starting JupyterLab. Leave this window open while you work; Ctrl+C stops it."), flush=True)
    lab.launch(folder, CONTENTS, options.jupyter_options)
    return 0


def _languages(options: argparse.Namespace) -> list[str]:
    return [language_code(options.lang)] if options.lang else language.available()


def build(options: argparse.Namespace) -> int:
    from classifierlab.course import build as builder
    from classifierlab.course.source import find_lesson, lesson_names

    lessons = sorted({find_lesson(name) for name in options.lessons}) or lesson_names()
    failures = 0
    for outcome in builder.build(lessons, _languages(options), options.check, language.current().code):
        news = outcome.problem or (_("up to date") if options.check else _("built"))
        line = _("Lesson {lesson}, language {code}: {news}").format(
            lesson=outcome.lesson, code=outcome.language, news=news
        )
        print(line, file=sys.stderr if outcome.problem else sys.stdout, flush=True)
        failures += bool(outcome.problem)
    return 1 if failures else 0


def catalogues(options: argparse.Namespace) -> int:
    from classifierlab.course import catalogues as files
    from classifierlab.course.source import find_lesson, lesson_names

    lessons = [find_lesson(name) for name in options.lessons] or lesson_names()
    stale: list[str] = []
    for code in _languages(options):
        for name in [language.PACKAGE, *lessons] if code != language.SOURCE_LANGUAGE else []:
            files.update(name, code)
            stale += files.stale(name, code)
    print(*stale, _("Stale translations: {count}.").format(count=len(stale)), sep="\n")
    return 1 if stale else 0


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="classifierlab", description=_("A course on evaluating classifiers and growing trees.")
    )
    commands = top.add_subparsers(required=True, metavar="COMMAND")
    codes = ", ".join(language.available())

    def command(run: object, summary: str, lang: str) -> argparse.ArgumentParser:
        added = commands.add_parser(getattr(run, "__name__", ""), help=summary, description=summary, allow_abbrev=False)
        added.add_argument("--lang", metavar="L", help=lang.format(codes=codes))
        added.set_defaults(run=run)
        return added

    spoken, only = _("{codes} (default: the system's language)"), _("only this language: {codes} (default: all)")
    lessons = _("a lesson's number or name (default: all)")

    sub = command(start, _("copy the notebooks to your folder and open them in JupyterLab"), spoken)
    sub.add_argument(
        "folder", nargs="?", type=Path, metavar="FOLDER", help=_("default: classifierlab-L in your home folder")
    )
    sub.epilog = _("Options after -- go to JupyterLab, as in: classifierlab start -- --port=9000 --no-browser")

    cli_report.add_options(
        command(cli_report.report, _("say whether a column of your table can be predicted, on one HTML page"), spoken)
    )

    sub = command(build, _("turn the lessons into executed notebooks"), only)
    sub.add_argument("lessons", nargs="*", metavar="LESSON", help=lessons)
    sub.add_argument("--check", action="store_true", help=_("write nothing; fail if a notebook is out of date"))

    sub = command(catalogues, _("update the translation catalogues and name what is stale"), only)
    sub.add_argument("lessons", nargs="*", metavar="LESSON", help=lessons)
    return top


def _spoken_language(words: Sequence[str]) -> str:
    """Settled before the rest is parsed, so that help and errors come in that language too."""
    early = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    early.add_argument("--lang", nargs="?")
    wanted = early.parse_known_args(words)[0].lang
    # For an author's commands --lang chooses what to work on, not the language to be told about it in.
    for_authors = bool(words) and words[0] in ("build", "catalogues")
    return language_code(wanted) if wanted and not for_authors else language.current().code


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    split = words.index("--") if "--" in words else len(words)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a Windows pipe may have no "ł"
    argparse._ = _  # type: ignore[attr-defined]
    with language.speaking(language.system_language()):
        try:
            language.use(_spoken_language(words[:split]))
            options = parser().parse_args(
                words[:split] or ["--help"], argparse.Namespace(jupyter_options=words[split + 1 :])
            )
            return int(options.run(options))
        except InputError as error:
            print(error, file=sys.stderr)
        except OSError as error:
            message = _("Cannot use {path}: {reason}. Choose another place, or check its permissions.")
            print(message.format(path=error.filename, reason=error.strerror), file=sys.stderr)
    return 1
