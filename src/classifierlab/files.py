"""Writing files so that a failure loses nothing."""

import os
from pathlib import Path


def write_whole(path: Path, content: bytes) -> None:
    """The file ends up with all of the new content or all of the old, never half of either."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
