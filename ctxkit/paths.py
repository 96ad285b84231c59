"""Where the sample data, the lessons and the cache are."""

import os
from pathlib import Path

from platformdirs import user_cache_path

_PACKAGE = Path(__file__).parent

# A wheel carries both folders inside the package; a checkout has them beside it.
_HOME = _PACKAGE if (_PACKAGE / "data").is_dir() else _PACKAGE.parent

DATA = _HOME / "data"
LESSONS = _HOME / "notebooks"


def cache_folder() -> Path:
    """Where stored replies and vectors go. The environment variable CTXKIT_CACHE moves it."""
    return Path(os.environ.get("CTXKIT_CACHE") or user_cache_path("ctxkit"))
