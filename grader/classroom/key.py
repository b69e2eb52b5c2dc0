"""The private key: every variant of every question, whole, so that any release marks it alike."""

import json
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from pydantic import ValidationError

from grader.apps.handout.identity import variant_number
from grader.course.serialize import from_data, to_json
from grader.files.errors import UserError
from grader.files.writing import write_whole
from grader.marking import Question

FORMAT = "like-for-like key"
# Version 2 added lookup tables to follow-through, and version 3 tolerances. An older reader would
# pass over them and give wrong points. An older key has none, and is read as it is.
VERSION = 3
SUFFIX = ".key.json"
COURSE_KEYS = "keys"


@dataclass(frozen=True)
class Pool:
    """The variants of one question. They share their id, their points and their answer block.

    `heading` is what the handout calls it: a variant's own title might give the answer away.
    From `type` and each variant's `givens` a later release can make them again, and compare.
    `drawn_from` has the settings that shaped the draw. `topic` is the instructor's own word.

    Once a question is amended, `original` holds its variants as they were handed out. `dropped`
    parts count for no one, and `credited` parts give everyone their points.
    """

    heading: str
    variants: tuple[Question, ...]
    type: str | None = None
    givens: tuple[dict[str, object], ...] = ()
    drawn_from: dict[str, str] = field(default_factory=dict)
    original: tuple[Question, ...] = ()
    dropped: tuple[str, ...] = ()
    credited: tuple[str, ...] = ()
    topic: str = ""

    @property
    def id(self) -> str:
        return self.variants[0].id

    @property
    def handed_out(self) -> tuple[Question, ...]:
        return self.original or self.variants

    @property
    def points(self) -> float:
        return sum(part.points for part in self.variants[0].parts if part.id not in self.dropped)


@dataclass(frozen=True, kw_only=True)
class Key:
    """`issue` tells one drawing of an assignment from another; `bank` is the code that drew it."""

    format: str = FORMAT
    version: int = VERSION
    name: str
    issue: str
    title: str
    instructions: str = ""
    bank: str = ""
    pools: tuple[Pool, ...]
    pictures: dict[str, str] = field(default_factory=dict)

    @property
    def stamp(self) -> str:
        """What the handout's cells say, after the word "Handout"."""
        return f"{self.name}/{self.issue}"

    @property
    def points(self) -> float:
        return round(sum(pool.points for pool in self.pools), 6)

    def variants_for(self, typed_id: str) -> tuple[int, ...]:
        """Which variant of each question this id gets."""
        return tuple(
            variant_number(self.stamp, pool.id, typed_id, len(pool.variants)) for pool in self.pools
        )

    def questions_for(self, typed_id: str) -> tuple[Question, ...]:
        numbers = self.variants_for(typed_id)
        return tuple(pool.variants[n] for pool, n in zip(self.pools, numbers, strict=True))

    def to_json(self) -> bytes:
        return f"{to_json(self, indent=1)}\n".encode()


def load_key(path: Path) -> Key:
    try:
        data = json.loads(path.read_bytes())
    except ValueError:
        data = None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise UserError(
            f"{path} is not a key, or it is incomplete. Use the private/NAME.key.json file that "
            "grader assign wrote."
        )
    if data.get("version") not in range(1, VERSION + 1):
        raise UserError(
            f"{path} is a version {data.get('version')} key, and this release reads up to "
            f"version {VERSION}. Upgrade like-for-like."
        )
    try:
        key = from_data(Key, data)
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"]))
        raise UserError(f"{path} is damaged at {place}: {fault['msg']}.") from None
    if not key.pools or not all(pool.variants for pool in key.pools):
        raise UserError(f"{path} is damaged: a question has no variants.")
    return key


def write_private(path: Path, content: bytes | str) -> None:
    """Into a folder of keys. Closing the folder also covers what was written there before."""
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    path.parent.chmod(0o700)
    write_whole(path, content, private=True)


def back_up_key(key_file: Path) -> Path:
    """Copy a key that is about to be amended, and give the copy's path."""
    name = key_file.name.removesuffix(SUFFIX)
    paths = (key_file.with_name(f"{name}-before-amendment-{n}{SUFFIX}") for n in count(1))
    backup = next(path for path in paths if not path.exists())
    write_private(backup, key_file.read_bytes())
    return backup


def course_key(inside: Path, stamp: str) -> Key:
    """A handout's key, from the `keys` folder of the nbgrader course that holds `inside`."""
    name = f"{stamp.partition('/')[0]}{SUFFIX}"
    for folder in (inside, *inside.parents):
        if (folder / COURSE_KEYS / name).is_file():
            key = load_key(folder / COURSE_KEYS / name)
            if key.stamp != stamp:
                raise UserError(f"{COURSE_KEYS}/{name} is the key to {key.stamp}, not {stamp}.")
            return key
    raise UserError(f"Handout {stamp} needs its key, {COURSE_KEYS}/{name}, which was not found.")
