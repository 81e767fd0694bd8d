"""Where the page must not be written."""

import os
from pathlib import Path

from rulelang.variants.sources import SUFFIX


def objection(path: Path) -> str:
    """Why the page must not be written there, if it must not."""
    real = Path(os.path.realpath(path))
    # Windows ignores dots and spaces at the end of a name.
    if any(name.lower().rstrip(". ").endswith(SUFFIX) for name in (path.name, real.name)):
        return f"`{path}` names a {SUFFIX} file, which is never overwritten. Try `rules.html`."
    if real.exists() and not real.is_file():
        return f"`{path}` is not a plain file. Give the page a name, such as `rules.html`."
    if not real.parent.is_dir():
        return f"There is no folder `{path.parent}`."
    return ""
