"""Where the sample data and the lessons are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent

# A wheel carries both folders inside the package; a checkout has them beside it.
_HOME = _PACKAGE if (_PACKAGE / "data").is_dir() else _PACKAGE.parent

DATA = _HOME / "data"
LESSONS = _HOME / "notebooks"
