"""A ZIP file whose bytes depend on its contents alone."""

import io
import stat
import zipfile
from collections.abc import Collection, Mapping

_UNIX = 3


def zipped(files: Mapping[str, bytes], executable: Collection[str] = ()) -> bytes:
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name in sorted(files):
            entry = zipfile.ZipInfo(name)  # dated 1980
            mode = stat.S_IFREG | (0o755 if name in executable else 0o644)
            entry.create_system, entry.external_attr = _UNIX, mode << 16
            archive.writestr(entry, files[name], zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
