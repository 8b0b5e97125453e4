"""One build at a time in a folder, by a lock that a killed build does not leave in the way."""

import atexit
import fcntl
import os
import socket
from functools import cache
from pathlib import Path
from typing import IO

from chancework.common.errors import InputError

_BUSY = "another build is running in this folder; let it end first"


@cache
def hold(folder: Path) -> IO[str]:
    """Take the lock in this folder, for as long as the process lives."""
    folder.mkdir(parents=True, exist_ok=True)
    held = (folder / "lock").open("w")
    try:
        fcntl.flock(held, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise InputError(_BUSY) from None
    except OSError:  # Lustre and some NFS mounts have no such locks
        _claim(folder / "owner")
    return held


def _claim(claim: Path) -> None:
    """The claim is a link to its owner's name, as a link is made in one step or not at all."""
    here = socket.gethostname()
    while True:
        try:
            claim.symlink_to(f"{here}:{os.getpid()}")
            break
        except FileExistsError:
            host, _, process = str(claim.readlink()).rpartition(":")
        if host != here:
            raise InputError(f"{_BUSY}, or delete {claim} if the build on {host} is over")
        if _is_alive(int(process)):
            raise InputError(f"{_BUSY}, or delete {claim} if process {process} is no build")
        claim.unlink(missing_ok=True)
    atexit.register(claim.unlink, missing_ok=True)


def _is_alive(process: int) -> bool:
    try:
        os.kill(process, 0)
    except ProcessLookupError:
        return False
    except PermissionError:
        pass
    return process != os.getpid()
