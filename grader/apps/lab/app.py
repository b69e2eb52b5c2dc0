"""A live lab: settings come in, and a picture goes out.

It keeps nothing between messages but the tables that users bring. One that it lacks is asked for.
"""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from grader.apps.lab.own import Roles, Taken, as_sentence, take
from grader.apps.lab.svg import to_svg
from grader.apps.lab.table import MAX_BYTES, OwnTable, table_in, table_of
from grader.apps.page import render
from grader.apps.page.app import Message
from grader.comparison.predictions import OutcomeLabels
from grader.course import labs
from grader.course.labs.charts import number
from grader.course.labs.lab import OWN, Lab, Preset, Slider
from grader.course.labs.scene import Scene
from grader.files.errors import UserError

KEPT_TABLES = 4
_tables: dict[str, OwnTable] = {}  # by the name that the page gave each, the oldest first


@dataclass(frozen=True)
class LabApp:
    """Given a `table`, it opens on that, and the page knows it by the name ""."""

    name: ClassVar[str] = "apps/lab/lab"
    lab: Lab
    opening: Preset
    table: OwnTable | None = None
    roles: Roles = Roles()

    @cached_property
    def opening_picture(self) -> Scene:
        if self.table is None:
            return self.opening.look()
        taken = self._take(self.table, self.roles)
        if taken.preset:
            return taken.preset.look()
        return Scene([], taken.findings[0].message, self.opening.look().panels)

    def reply(self, message: Message) -> Message:
        if message["action"] == "show":
            return {"html": self._page()}
        if message["preset"] != OWN:
            return _drawn(self.lab.preset(message["preset"]), message)
        if "file" in message:
            try:
                _keep(message["table"], **message["file"])
            except UserError as problem:
                return {"html": self._render("own", refusal=as_sentence(problem))}
        table = _tables.get(message["table"]) if message["table"] else self.table
        if table is None:
            return {"lacksTable": True}
        roles = Roles(**message["roles"])
        if message["action"] == "take":
            fits = {roles.actual, roles.a, roles.b} <= {"", *table.samples}
            taken = self._take(table, roles if fits else Roles())
            return {"html": self._render("own", table=table, taken=taken)}
        preset = self._take(table, roles).preset
        return _drawn(preset, message) if preset else {}

    def _take(self, table: OwnTable, roles: Roles) -> Taken:
        assert self.lab.own
        return take(table, self.lab.own, roles)

    def _page(self) -> str:
        return self._render(
            "lab",
            opening=OWN if self.table else self.opening.name,
            table=self.table,
            taken=self.table and self._take(self.table, self.roles),
            most_bytes=MAX_BYTES,
            svg=to_svg(self.opening_picture),
            sentence=self.opening_picture.sentence,
        )

    def _render(self, template: str, **given: object) -> str:
        helpers = {"readings": _readings, "number": number, "kinds": _kinds, "refusal": ""}
        return render(f"apps/lab/{template}.html", lab=self.lab, **helpers | given)


def opened(
    name: str,
    preset: str | None = None,
    data: object = None,
    actual: str | None = None,
    models: str | Sequence[str] = (),
    positive: object = None,
) -> LabApp:
    """The lab that `grader.lab` shows. A name that was given is never replaced by a guess."""
    lab, opening = labs.opened(name, preset)
    names = [models] if isinstance(models, str) else list(models)
    if data is None:
        if actual is not None or names or positive is not None:
            raise UserError("actual, models and positive describe your own cases; give data= too")
        return LabApp(lab, opening)
    if lab.own is None:
        able = ", ".join(each for each in labs.NAMES if labs.load(each).own)
        raise UserError(f"the {lab.name} lab takes no data of your own; these do: {able}")
    if len(names) > 2 or preset is not None:
        raise UserError("with data=, name no preset, and at most two models")
    table = table_of(data)
    given = (actual, *names, None, None)[:3]
    outcome, a, b = ("" if each is None else table.heading(str(each)) for each in given)
    roles = Roles(outcome, a, b, "" if positive is None else str(positive))
    classes = take(table, lab.own, roles).classes
    if roles.positive and classes and OutcomeLabels(*classes).meaning(positive) is None:
        raise UserError(f"the positive class is {classes[0]!r} or {classes[1]!r}, not {positive!r}")
    return LabApp(lab, opening, table, roles)


def _drawn(preset: Preset, message: Message) -> Message:
    picture = preset.look(**message["settings"])
    return {"svg": to_svg(picture), "sentence": picture.sentence}


def _keep(key: str, name: str, content: str) -> None:
    _tables[key] = table_in(base64.b64decode(content), name)
    for old in list(_tables)[:-KEPT_TABLES]:
        del _tables[old]


def _kinds(preset: Preset) -> list[tuple[str, object]]:
    return [(type(control).__name__, control) for control in preset.controls]


def _readings(slider: Slider) -> list[str]:
    return [number(stop, slider.format) for stop in slider.stops]
