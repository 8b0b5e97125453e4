"""Studies as they stood at a git revision, with every file that they read."""

import os
import re
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path

from chancework.common.errors import InputError, InputWarning, Place, listed, quoted
from chancework.common.files import is_scratch
from chancework.reading.layers import STUDY_SUFFIXES
from chancework.studies.project import Project
from chancework.studies.study import Study, load

_MAY_NAME_FILES = (*STUDY_SUFFIXES, ".py")


def tree_of(project: Project) -> str | None:
    """What its `baseline` stands for at present; None without one, or if git does not track it."""
    revision = project.settings.baseline
    if not revision or not _git(project.root, "ls-files", "--", "config"):
        return None
    if tree := _git(
        project.root, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{tree}}"
    ):
        return tree
    cause = f"baseline: git knows no revision {quoted(revision)}; `git log --oneline` lists them"
    raise InputError(cause, project.place_of("baseline"))


@contextmanager
def checked_out(path: Path, revision: str) -> Iterator["Checkout"]:
    """The repository around `path` at a revision. Load and solve its studies within the block.

    The current folder and `sys.path` lead into the copy meanwhile, so solve no study of today's
    there. The block ends with an InputError if a study read anything but the revision's files.
    """
    with tempfile.TemporaryDirectory() as folder:
        checkout = Checkout(path, revision, Path(folder).resolve())
        here, imports = checkout.copy_of(Path()), sys.path[:]
        here.mkdir(parents=True, exist_ok=True)
        copies = (checkout.copy_of(Path(entry)) for entry in imports)
        sys.path[:] = [str(c) if c.exists() else e for c, e in zip(copies, imports, strict=True)]
        with chdir(here):
            try:
                with warnings.catch_warnings(action="ignore", category=InputWarning):
                    yield checkout
            except InputError as error:
                raise checkout.explained(error) from None
            finally:
                sys.path[:] = imports
            checkout.check_inputs()


class Checkout:
    """A copy of a revision. A file's path there is `folder` followed by its usual absolute path.

    Links, and paths that studies and Python files write in full, are made to lead into the copy.
    """

    def __init__(self, path: Path, revision: str, folder: Path) -> None:
        self.revision, self._folder, self._here = revision, folder, Path.cwd()
        self._studies: list[Study] = []
        beside = path if path.is_dir() else path.parent
        where = ("rev-parse", "--show-toplevel")
        top = _git(beside, *where) or _git(path.resolve().parent, *where)
        self._root = Path(top or beside).resolve()
        tree = f"{revision}^{{tree}}"
        index = {"GIT_INDEX_FILE": str(folder / "index")}  # the repository's own stays as it is
        if not top or _git(self._root, "read-tree", "--end-of-options", tree, **index) is None:
            cause = f"{quoted(revision)} is neither a file nor a git revision of {path.name}"
            raise InputError(cause)
        self._copy = Path(f"{folder}{self._root}")
        if _git(self._root, "checkout-index", "--all", f"--prefix={self._copy}/", **index) is None:
            raise InputError(f"git could not check out the revision {revision}")
        self._lead_into_copy()

    def load(self, path: Path) -> Study:
        """The study that stood at this path."""
        if not (copy := self.copy_of(path)).is_relative_to(self._copy) or not copy.is_file():
            raise InputError(f"{path} is not in the revision {self.revision}")
        self._studies.append(study := load(copy))
        return study

    def copy_of(self, path: Path) -> Path:
        """A path outside the repository stays as it is."""
        path = self._here / path
        if (entrance := self._entrance(path)) is None:
            return path
        return Path(f"{self._folder}{os.path.realpath(entrance)}", path.relative_to(entrance))

    def as_written(self, text: str) -> str:
        """Text from the copy, with its paths as the user wrote them."""
        return text.replace(str(self._folder), "")

    def changed(self, study: Study) -> list[Path]:
        """What the study's code has read and is now different, from the repository's top."""
        read = (file for file in study.game.files_read() if file.is_relative_to(self._folder))
        today = (Path(self.as_written(str(file))) for file in read)
        return [self._from_top(file) for file in today if self._differs(file)]

    def check_inputs(self) -> None:
        outside = []
        for file in (one.absolute() for study in self._studies for one in study.inputs()):
            if file.resolve().is_relative_to(self._folder):
                self._check_is_known(Path(self.as_written(str(file))))
            elif not self.copy_of(file).is_relative_to(self._copy):
                outside += [file] * file.is_file()
            elif self._differs(file):
                raise InputError(
                    f"{self._from_top(file)} has changed, and cannot be read as it was at "
                    f"{self.revision}, because the rules compute its full path; "
                    "find it from `Path(__file__)`"
                )
        if outside:
            names = listed(list(dict.fromkeys(outside)))
            cause = f"no revision holds {names}, outside the repository, so today's is read"
            warnings.warn(InputWarning(cause), stacklevel=1)

    def explained(self, error: InputError) -> InputError:
        """With a file of the copy named as git names it, `REVISION:PATH`."""

        def named(text: str) -> str:
            return self.as_written(text.replace(f"{self._copy}/", f"{self.revision}:"))

        place = error.place and Place(Path(named(str(error.place.file))), error.place.line)
        sought = (file for study in self._studies for file in study.game.files_read())
        today = (Path(self.as_written(str(file))) for file in sought if not file.exists())
        if lacking := next((file for file in today if file.exists()), None):
            return self._lacks(lacking).at(place)
        return type(error)(named(error.cause), place)

    def _entrance(self, path: Path) -> Path | None:
        """Its first part that lies in the repository. Links past that are followed in the copy."""
        if path.is_relative_to(self._folder):
            return None
        parts = reversed([path, *path.parents])
        return next(
            (p for p in parts if Path(os.path.realpath(p)).is_relative_to(self._root)), None
        )

    def _check_is_known(self, file: Path) -> None:
        """Of a file that git ignores or cannot see, nobody can say whether it was there."""
        parts = [part for part in file.iterdir() if part.is_file()] if file.is_dir() else []
        for part in (one for one in (file, *parts) if one.exists() and not is_scratch(one.name)):
            if not Path(f"{self._folder}{part}").exists() and (
                not part.is_relative_to(self._root)
                or _git(self._root, "check-ignore", "--no-index", "--", str(part.resolve()))
            ):
                raise self._lacks(part)

    def _lacks(self, file: Path) -> InputError:
        name = self._from_top(file)
        return InputError(f"the revision {self.revision} lacks {name}, which the study reads")

    def _from_top(self, file: Path) -> Path:
        copy = self.copy_of(file)
        return copy.relative_to(self._copy) if copy.is_relative_to(self._copy) else file

    def _differs(self, file: Path) -> bool:
        return self._content(file) != self._content(self.copy_of(file))

    def _content(self, path: Path) -> object:
        if path.is_dir():
            return {part.name for part in path.iterdir() if not is_scratch(part.name)}
        return path.is_file() and path.read_bytes().replace(bytes(self._folder), b"")

    def _lead_into_copy(self) -> None:
        full_path = re.compile(
            rb"(?<![\w./)\]}-])(%s(?![\w.-])|/[\w./-]+)" % re.escape(bytes(self._root))
        )
        for file in list(self._copy.rglob("*")):
            if file.is_symlink():
                named = Path(self.as_written(str(file.parent)), file.readlink())
                file.unlink()
                file.symlink_to(self.copy_of(Path(os.path.normpath(named))))
            elif file.suffix.lower() in _MAY_NAME_FILES and file.is_file():
                file.write_bytes(full_path.sub(self._led_into_copy, file.read_bytes()))

    def _led_into_copy(self, found: re.Match[bytes]) -> bytes:
        if (entrance := self._entrance(Path(os.fsdecode(found[0])))) is None:
            return found[0]
        if not os.path.lexists(link := Path(f"{self._folder}{entrance}")):
            link.parent.mkdir(parents=True, exist_ok=True)  # the user reaches it by a link too
            link.symlink_to(self.copy_of(entrance))
        return bytes(self._folder) + found[0]


def _git(folder: Path, *arguments: str, **environment: str) -> str | None:
    """What git prints, or None if it fails."""
    try:
        done = subprocess.run(
            ["git", *arguments], cwd=folder, env=os.environ | environment, capture_output=True
        )
    except (OSError, ValueError):
        return None
    return None if done.returncode else os.fsdecode(done.stdout).removesuffix("\n")
