"""Putting a built site into a folder without harming what else is there."""

import hashlib
import json
import shutil
from pathlib import Path

# What the last build wrote, with a digest of each file, so that an edited one is not ours.
RECORD = ".fisher-lda-build.json"


class OccupiedError(OSError):
    """The build would replace, or mix with, files that it did not write."""


def own_files(out: Path) -> set[Path]:
    """What an earlier build left in `out`. A folder that holds only other files is refused."""
    if not out.exists():
        return set()
    if not out.is_dir():
        raise OccupiedError(f"{out} is a file, and the book needs a folder")
    try:
        record = dict(json.loads((out / RECORD).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        if any(out.iterdir()):
            message = "holds files that fisher-lda did not write: name a new or empty folder"
            raise OccupiedError(f"{out} {message}") from None
        return set()
    return {
        name
        for name in _files(out)
        if name.as_posix() in record and record[name.as_posix()] == _digest(out / name)
    }


def deliver(built: Path, out: Path) -> None:
    """Replace the earlier build in `out` with `built`, and keep every other file."""
    old, new = own_files(out), _files(built)
    for name in new:
        if obstacle := _obstacle(out, name, old):
            raise OccupiedError(
                f"{obstacle} was added or changed since the last build, and this one would "
                "overwrite it: move it away, or name another folder"
            )
    for name in old.difference(new):
        (out / name).unlink()
    for name in new:
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(built / name, out / name)
    record = {name.as_posix(): _digest(built / name) for name in new}
    (out / RECORD).write_text(json.dumps(record, indent=0), encoding="utf-8")


def _obstacle(out: Path, name: Path, old: set[Path]) -> Path | None:
    for folder in (out / parent for parent in name.parents[:-1]):
        if folder.is_symlink() or folder.is_file():
            return folder
    path = out / name
    return path if path.is_symlink() or (path.exists() and name not in old) else None


def _files(folder: Path) -> list[Path]:
    return sorted(
        path.relative_to(folder)
        for path in folder.rglob("*")
        if path.is_file() and not path.is_symlink()
    )


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
