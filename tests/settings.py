"""The site's settings, cut off from whatever site the developer runs."""

import atexit
import os
import shutil
import tempfile

for name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "EMAIL_FROM", "SECRET_KEY", "SITE_URL"):
    os.environ.pop(name, None)
for name in [name for name in os.environ if name.startswith("TABLEE_")]:
    del os.environ[name]
os.environ["TABLEE_DATA"] = tempfile.mkdtemp(prefix="tablee-tests-")
atexit.register(shutil.rmtree, os.environ["TABLEE_DATA"], ignore_errors=True)

from config.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
DATABASES["default"]["TEST"] = {"NAME": str(TABLEE_DATA / "test.sqlite3")}  # noqa: F405
