"""The one safe write: a file appears whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


@contextmanager
def whole_file(path: Path, *, private: bool = False) -> Iterator[BinaryIO]:
    """A file to write into, which replaces `path` only if the block ends without an error.

    A private file can be read by its owner alone, from its first byte.
    """
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    mode = 0o600 if private else 0o666
    draft.unlink(missing_ok=True)  # left by a killed process, perhaps with other permissions
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        if error.filename in (draft, str(draft)):  # a name that the user has never seen
            error.filename = str(path)
        raise
    finally:
        draft.unlink(missing_ok=True)


def write_whole(path: Path, content: bytes | str, *, private: bool = False) -> None:
    """Text is written as UTF-8, with its line endings as they are."""
    with whole_file(path, private=private) as file:
        file.write(content.encode() if isinstance(content, str) else content)
