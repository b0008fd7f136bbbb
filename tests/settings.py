"""The real settings, on a data folder that is thrown away."""

import atexit
import gc
import os
import shutil
import tempfile

os.environ["GRADELAB_HOME"] = tempfile.mkdtemp(prefix="gradelab-test-")
# As `labsite.startup` does.
gc.set_threshold(50_000)
# No test may reach a real mail server or provider.
os.environ.pop("GRADELAB_MAIL_HOST", None)
os.environ.pop("GRADELAB_OIDC_ISSUER", None)
if "REDIS_URL" in os.environ:
    # Processes that test side by side must not take each other's tasks.
    _number = os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw")
    os.environ["REDIS_URL"] = f"{os.environ['REDIS_URL'].rpartition('/')[0]}/{_number}"
atexit.register(shutil.rmtree, os.environ["GRADELAB_HOME"], ignore_errors=True)

from labsite.settings import *  # noqa: F403
from labsite.settings import DATABASES, HOME

# As `labsite.startup` does.
(HOME / "keys").mkdir(mode=0o700, exist_ok=True)
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, not memory, so that races run on separate connections.
    DATABASES["default"]["TEST"] = {"NAME": str(HOME / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
