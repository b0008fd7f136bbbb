"""The folder of templates and translations, the data folder, and the secret key kept in it."""

import os
import secrets
from pathlib import Path

import platformdirs

from common.secret_files import create_once

# A wheel carries templates, static files and translations inside this package.
_PACKAGE = Path(__file__).resolve().parent
ASSETS = _PACKAGE.parent if (_PACKAGE.parent / "manage.py").exists() else _PACKAGE


def data_folder() -> Path:
    folder = Path(os.environ.get("GRADELAB_HOME") or platformdirs.user_data_dir("gradelab"))
    folder = folder.expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    return create_once(folder / "secret.key", secrets.token_urlsafe(50))
