"""Each connection is an open file, and macOS allows a process only 256 unless it asks for more."""

import sys

# macOS may refuse more than its OPEN_MAX, even where the hard limit is infinite.
WANTED = 10_240 if sys.platform == "darwin" else 65_536


def raise_limit() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        allowed = WANTED if hard == resource.RLIM_INFINITY else min(WANTED, hard)
        if soft != resource.RLIM_INFINITY and soft < allowed:
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
