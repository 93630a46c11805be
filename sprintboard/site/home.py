"""The data folder, and the secret key that is kept in it."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path


def home_folder() -> Path:
    home = Path(os.environ.get("SPRINTBOARD_HOME") or user_data_path("sprintboard")).expanduser().resolve()
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot use {home} as SPRINTBOARD_HOME: {error.strerror}.") from None
    return home


def stored_secret_key(home: Path) -> str:
    path = home / "secret_key"
    if not path.exists():
        # Linking a finished file into place lets two first starts agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=home) as staged, suppress(FileExistsError):
            staged.write(secrets.token_urlsafe(50))
            staged.flush()
            os.link(staged.name, path)
    return path.read_text().strip()
