"""Starting JupyterLab for a student."""

import json
import tempfile
from collections.abc import Sequence
from pathlib import Path

from classifierlab.language import current


def settings() -> dict[str, dict[str, object]]:
    """Defaults for this run only. The user's own settings are neither changed nor overruled."""
    return {
        "@jupyterlab/translation-extension:plugin": {"locale": current().locale},
        # Translated labels make some lines of code wider than a laptop's screen.
        "@jupyterlab/notebook-extension:tracker": {"codeCellConfig": {"lineWrap": True}},
        # A classroom may have no network, and needs no pop-up that asks about news.
        "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
    }


def arguments(folder: Path, page: str, settings_folder: Path, extra: Sequence[str]) -> list[str]:
    ours = {
        "--ip": "127.0.0.1",
        "--ServerApp.root_dir": str(folder),
        "--ServerApp.allow_root": "True",  # a container's only user is root
        "--LabApp.default_url": f"/lab/tree/{page}.ipynb",
        "--LabApp.app_settings_dir": str(settings_folder),
        "--LabApp.extension_manager": "readonly",
    }
    # Jupyter refuses an option given twice, so the user's takes the place of ours.
    theirs = {option.partition("=")[0].rpartition(".")[2].lstrip("-") for option in extra}
    kept = [f"{name}={value}" for name, value in ours.items() if name.rpartition(".")[2].lstrip("-") not in theirs]
    return [*kept, *extra]


def launch(folder: Path, page: str, extra: Sequence[str]) -> None:
    """Run JupyterLab in this process until it is shut down, so that Ctrl+C goes straight to it."""
    from jupyterlab.labapp import LabApp

    with tempfile.TemporaryDirectory(prefix="classifierlab-") as temporary:
        (Path(temporary) / "overrides.json").write_text(json.dumps(settings()), encoding="utf-8")
        LabApp.launch_instance(arguments(folder.resolve(), page, Path(temporary), extra))  # type: ignore[no-untyped-call]
