"""The folders that a hand-in runs in."""

import shutil
import tempfile
from pathlib import Path

Files = dict[Path, Path]  # From a name within the lesson's folder to where the file is.


def copy_files(files: Files, folder: Path) -> None:
    for name, path in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, folder / name)


class Scratch:
    """Every run starts from the same files, so that a second try is not spoilt by the first."""

    def __init__(self, parent: Path, files: Files) -> None:
        self._parent, self._files = parent, files
        self._base: Path | None = None
        self._made: list[tempfile.TemporaryDirectory[str]] = []

    def fresh(self) -> Path:
        self._keep_only(self._base)
        self._made.append(tempfile.TemporaryDirectory(dir=self._parent, ignore_cleanup_errors=True))
        folder = Path(self._made[-1].name)
        if self._base:
            shutil.copytree(self._base, folder, symlinks=True, dirs_exist_ok=True)
        else:
            copy_files(self._files, folder)
        return folder

    def carry_on(self) -> None:
        """Start later runs from what the last one left: a notebook may write files for the next."""
        self._base = Path(self._made[-1].name)

    def close(self) -> None:
        self._keep_only(None)

    def _keep_only(self, kept: Path | None) -> None:
        for folder in [one for one in self._made if Path(one.name) != kept]:
            folder.cleanup()
            self._made.remove(folder)
