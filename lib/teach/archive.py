"""Open a folder, zip or tar file without trusting it. No name in it is used as a path here."""

import lzma
import re
import shutil
import stat
import tarfile
import tempfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any

from lib.errors import CourseError
from lib.files import MB

_SUFFIX = re.compile(r"\.(zip|tgz|tar(\.(gz|bz2|xz))?)$", re.IGNORECASE)
_CLUTTER = {"__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"}
_DAMAGE = (
    zipfile.BadZipFile,
    tarfile.TarError,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    OSError,
    RuntimeError,  # A password, or a kind of compression that Python lacks.
)
_MAX_NAME_BYTES = 255
_MAX_PATH_BYTES = 600


@dataclass(frozen=True)
class Limits:
    files: int
    size: int  # In all, unpacked.
    file_size: int = 100 * MB


DOWNLOAD = Limits(files=50_000, size=4_000 * MB)
HAND_IN = Limits(files=1_000, size=100 * MB)


@dataclass(frozen=True)
class Member:
    name: PurePosixPath
    path: Path  # Where its bytes are.


@dataclass
class Unpacked:
    members: list[Member] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)  # With the reason.


@dataclass(frozen=True)
class _Entry:
    name: str
    size: int
    is_plain_file: bool
    content: Path | Callable[[], Any]  # A file, or a way to open one.


def is_archive(name: str) -> bool:
    return bool(_SUFFIX.search(name))


def stem(name: str) -> str:
    return _SUFFIX.sub("", name) if is_archive(name) else PurePosixPath(name).stem


def unpack(source: Path, scratch: Path, limits: Limits, names_in: str = "utf-8") -> Unpacked:
    """The files in `source`. Raises CourseError with a reason that follows the source's name."""
    try:
        if source.is_dir():
            return _take(_in_folder(source), scratch, limits)
        if source.stat().st_size > limits.size:
            raise _too_large(limits)
        if zipfile.is_zipfile(source):
            with zipfile.ZipFile(source, metadata_encoding=names_in) as zipped:
                return _take(_in_zip(zipped), scratch, limits)
        if tarfile.is_tarfile(source):
            with tarfile.open(source, errors="replace") as tarred:
                return _take(_in_tar(tarred), scratch, limits)
    except UnicodeDecodeError:
        raise CourseError("has names that are not UTF-8: unpack it and give the folder") from None
    except _DAMAGE as error:
        raise CourseError(
            f"could not be read: {getattr(error, 'strerror', None) or error}"
        ) from None
    raise CourseError("is not a folder or a whole zip or tar archive")


def _in_folder(folder: Path) -> Iterator[_Entry]:
    for path in folder.rglob("*"):
        facts = path.lstat()
        if not stat.S_ISDIR(facts.st_mode):
            name = path.relative_to(folder).as_posix().encode(errors="replace").decode()
            yield _Entry(name, facts.st_size, stat.S_ISREG(facts.st_mode), path)


def _in_zip(archive: zipfile.ZipFile) -> Iterator[_Entry]:
    for info in archive.infolist():
        if not info.filename.endswith(("/", "\\")):
            is_plain = stat.S_IFMT(info.external_attr >> 16) in (0, stat.S_IFREG)
            yield _Entry(info.filename, info.file_size, is_plain, partial(archive.open, info))


def _in_tar(archive: tarfile.TarFile) -> Iterator[_Entry]:
    for info in archive:
        if not info.isdir():
            yield _Entry(info.name, info.size, info.isfile(), partial(archive.extractfile, info))


def _take(entries: Iterable[_Entry], scratch: Path, limits: Limits) -> Unpacked:
    unpacked = Unpacked()
    for entry in _within(limits, entries):
        name = PurePosixPath(unicodedata.normalize("NFC", entry.name).replace("\\", "/"))
        if _CLUTTER.intersection(name.parts) or name.name.startswith("._"):
            continue
        if reason := _objection(entry, name, limits):
            unpacked.refused.append(f"{entry.name}: {reason}")
        elif isinstance(entry.content, Path):
            unpacked.members.append(Member(name, entry.content))
        else:
            try:
                unpacked.members.append(Member(name, _saved(entry.content(), scratch)))
            except _DAMAGE as error:
                unpacked.refused.append(f"{entry.name}: it could not be unpacked: {error}")
    unpacked.members.sort(key=lambda member: member.name)
    return unpacked


def _within(limits: Limits, entries: Iterable[_Entry]) -> list[_Entry]:
    listed, size = [], 0
    for entry in entries:
        listed.append(entry)
        size += entry.size
        if len(listed) > limits.files or size > limits.size:
            raise _too_large(limits)
    return listed


def _too_large(limits: Limits) -> CourseError:
    return CourseError(f"is past the limit of {limits.files:,} files or {limits.size // MB:,} MB")


def _objection(entry: _Entry, name: PurePosixPath, limits: Limits) -> str:
    if name.is_absolute() or ".." in name.parts or re.match(r"[A-Za-z]:/", str(name)):
        return "it points outside the folder"
    if not entry.is_plain_file:
        return "it is a link or a special file"
    if entry.size > limits.file_size:
        return f"it is larger than {limits.file_size // MB} MB"
    longest = max((len(part.encode()) for part in name.parts), default=0)
    if not 0 < longest <= _MAX_NAME_BYTES or len(str(name).encode()) > _MAX_PATH_BYTES:
        return "its name is empty or too long"
    return ""


def _saved(content: IO[bytes], scratch: Path) -> Path:
    with content, tempfile.NamedTemporaryFile(dir=scratch, delete=False) as copy:
        shutil.copyfileobj(content, copy)
    return Path(copy.name)
