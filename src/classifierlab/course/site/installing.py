"""Getting the package from the site: a wheel of it, a page on how to install, and a first cell for Colab."""

import re
import tempfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipInfo

import nbformat
from wheel.wheelfile import WheelFile

import classifierlab
from classifierlab.course.editions.packing import students_files
from classifierlab.files.folders import SHIPPED, edition, installed
from classifierlab.inputs.errors import InputError, quoted
from classifierlab.language import _, current

RELEASE = f"classifierlab-{metadata.version('classifierlab')}"
WHEEL = f"{RELEASE}-py3-none-any.whl"
# It goes into a cell's command, so it may hold nothing that a shell or IPython would act on.
ADDRESS = re.compile(r"(git\+)?https?://[\w.~:/@%+=-]+", re.ASCII)


def requirement(address: str) -> str:
    """What pip is to install: the wheel or git address that was given, or else the wheel of the site there."""
    if not ADDRESS.fullmatch(address):
        message = _("{address} is not a plain web address, such as https://example.org/course.")
        raise InputError(message, address=quoted(address))
    is_package = address.startswith("git+") or address.endswith(".whl")
    return address if is_package else f"{address.removesuffix('index.html').rstrip('/')}/{WHEEL}"


def _packaged() -> Iterator[tuple[str, bytes]]:
    folders = {"classifierlab": Path(classifierlab.__file__).parent}
    folders |= {
        f"classifierlab/bundled/{name}": installed() / name for name in ("lessons", "notebooks", "translations")
    }
    for inside, folder in folders.items():
        for path in sorted(folder.rglob("*")):
            name = path.relative_to(folder).as_posix()
            if path.is_file() and not re.search(r"^bundled/|(^|/)(\.|__pycache__/)", name):
                yield f"{inside}/{name}", path.read_bytes()
    if own := edition():
        for name, content in students_files(own).items():
            yield f"classifierlab/bundled/{SHIPPED}/{name}", content
    about = metadata.distribution("classifierlab")
    for name in ("METADATA", "entry_points.txt", "licenses/LICENSE"):
        yield f"{RELEASE}.dist-info/{name}", (about.read_text(name) or "").encode()
    yield f"{RELEASE}.dist-info/WHEEL", b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def wheel() -> bytes:
    """Of the course that is running, so that the site and its package agree. No build tool or network is needed."""
    with tempfile.TemporaryDirectory() as folder:
        with WheelFile(Path(folder, WHEEL), "w") as archive:
            for name, content in _packaged():
                (entry := ZipInfo(name)).external_attr = 0o644 << 16
                archive.writestr(entry, content, ZIP_DEFLATED)
        return Path(folder, WHEEL).read_bytes()


def setup_code(address: str) -> str:
    comment = _("On Colab, this installs the course. Where it is installed already, this does nothing.")
    lines = ["from importlib.util import find_spec", "", 'if not find_spec("classifierlab"):']
    return "\n".join([f"# {comment}", *lines, f"    %pip install --quiet {requirement(address)}"])


def with_setup(notebook: bytes, address: str) -> bytes:
    """The notebook to download. With no address, it is the stored one."""
    if not address:
        return notebook
    read = nbformat.reads(notebook.decode(), as_version=4)
    read.cells.insert(1, nbformat.v4.new_code_cell(setup_code(address), id="setup"))
    return f"{nbformat.writes(read)}\n".encode()


def page(address: str) -> str:
    download, wheel_link = _("Download the notebook"), f'<a href="../{WHEEL}" download>{WHEEL}</a>'
    upload = [
        _(
            "Download the package, {link}. In Colab, open the **Files** panel and upload it. Then run this in a new "
            "cell:"
        ).format(link=wheel_link),
        f"```text\n%pip install --quiet {WHEEL}\n```",
    ]
    blocks = [
        "# " + _("Running the notebooks"),
        _(
            "Each lesson is a Jupyter notebook, in which you can change the code and do the coding exercises and the "
            "lab."
        ),
        "## " + _("On Google Colab"),
        _(
            "Choose **{download}** at the top of a lesson's page. At `colab.research.google.com`, choose **File**, "
            "then "
            "**Upload notebook**."
        ).format(download=download),
        *(
            [_("Run the notebook's first cell, which installs the course. It takes about a minute.")]
            if address
            else upload
        ),
        _("Colab forgets what was installed when it disconnects, so do that each time that you come back."),
        "## " + _("On your computer"),
        _("You need Python 3.11 or later. Download the package, {link}, and run these commands in its folder:").format(
            link=wheel_link
        ),
        f"```text\npip install uv\nuvx --from {WHEEL} classifierlab start --lang {current().code}\n```",
        _(
            "The course opens in your browser, with all its notebooks. Next time, the last command is enough. Your "
            "work is never overwritten."
        ),
    ]
    return "\n\n".join(blocks) + "\n"
