"""Running a lesson's cells in a kernel, and reading the values that its prose asks for."""

import json
import re
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass

from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode, v4

from classifierlab.course.prose import Value, placeholders
from classifierlab.course.source import Cell
from classifierlab.errors import InputError, quoted
from classifierlab.language import _

SECONDS_A_CELL = 300  # only to end a cell that hangs


@dataclass(frozen=True)
class Ran:
    cell: Cell
    outputs: list[NotebookNode]
    values: dict[str, Value]


class CellFailure(InputError):
    def __init__(self, cell: Cell, reason: str) -> None:
        where = _("cell {number}").format(number=cell.number)
        super().__init__(f"{where}, {quoted(cell.text)}: {reason}")


def _asking_for(expressions: Sequence[str]) -> str:
    """Code that prints the values as JSON and leaves no name behind for a later cell to lean on."""
    pairs = ", ".join(f"{expression!r}: ({expression})" for expression in expressions)
    return f"print(__import__('json').dumps({{{pairs}}}, default=lambda value: value.item()))"


def _run_cell(client: NotebookClient, cell: Cell) -> Ran:
    expressions = [] if cell.is_code else sorted({found.expression for found in placeholders(cell.text)})
    if not cell.is_code and not expressions:
        return Ran(cell, [], {})
    node = v4.new_code_cell(cell.text if cell.is_code else _asking_for(expressions))
    client.nb.cells.append(node)
    try:
        client.execute_cell(node, len(client.nb.cells) - 1, store_history=False)
    except CellExecutionError as error:
        lines = re.findall(r"^-+> *\d+ (.*)", re.sub(r"\x1b\[[\d;]*m", "", error.traceback), flags=re.MULTILINE)
        line = f"\n    {lines[0].strip()}" if lines and cell.is_code else ""
        raise CellFailure(cell, f"{error.ename}: {error.evalue}{line}") from None
    except (CellTimeoutError, DeadKernelError) as error:
        raise CellFailure(cell, type(error).__name__) from None
    for output in node.outputs:
        if output.get("name") == "stderr":
            raise CellFailure(cell, _("it gives a warning: {warning}").format(warning=output.text.strip()))
    return Ran(cell, node.outputs, {}) if cell.is_code else Ran(cell, [], json.loads(node.outputs[0].text))


def run(cells: Sequence[Cell]) -> list[Ran]:
    """Run the cells in order, in a new kernel and an empty folder. Any error or warning stops the run."""
    client = NotebookClient(
        v4.new_notebook(), kernel_name="python3", timeout=SECONDS_A_CELL, record_timing=False, coalesce_streams=True
    )
    client.extra_arguments = ["--log-level=ERROR"]
    client.reset_execution_trackers()
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        client.setup_kernel(cwd=folder),
    ):
        return [_run_cell(client, cell) for cell in cells]
