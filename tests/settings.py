"""Django's settings for tests, kept away from any real installation."""

import atexit
import os
import shutil
import tempfile

os.environ["SPRINTBOARD_HOME"] = _home = tempfile.mkdtemp(prefix="sprintboard-tests-")
atexit.register(shutil.rmtree, _home, ignore_errors=True)
for _name in (
    "REDIS_URL",
    "SPRINTBOARD_EMAIL_URL",
    "SPRINTBOARD_OIDC_ISSUER",
    "API_BASE_URL",
    "MODEL_NAME",
    "API_KEY",
    "HF_TOKEN",
    "OPENAI_API_KEY",
):
    os.environ.pop(_name, None)
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")

from sprintboard.site.settings import *  # noqa: E402, F403

if not os.environ.pop("DATABASE_URL"):
    # A file, because runs play on several threads.
    DATABASES["default"]["TEST"] = {"NAME": f"{_home}/test.sqlite3"}  # noqa: F405
GUEST_PLAY = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
