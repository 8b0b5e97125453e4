import errno
import fcntl
import os
import socket
import subprocess

import pytest

from chancework.common.errors import InputError
from chancework.pipeline.lock import hold


def test_a_second_build_is_refused(tmp_path):
    with (tmp_path / "lock").open("w") as first:
        fcntl.flock(first, fcntl.LOCK_EX)
        with pytest.raises(InputError, match="another build is running"):
            hold(tmp_path)


def test_without_flock_the_owners_name_is_the_lock(tmp_path, monkeypatch):
    def unsupported(*_):
        raise OSError(errno.ENOSYS, "Function not implemented")

    monkeypatch.setattr(fcntl, "flock", unsupported)
    owner, here = tmp_path / "owner", socket.gethostname()
    for other in (f"{here}:{os.getppid()}", "elsewhere:1"):
        owner.symlink_to(other)
        with pytest.raises(InputError, match="another build is running"):
            hold(tmp_path)
        owner.unlink()
    with subprocess.Popen(["true"]) as ended:
        owner.symlink_to(f"{here}:{ended.pid}")
    hold(tmp_path)
    assert str(owner.readlink()) == f"{here}:{os.getpid()}"
