"""A live lab: settings come in, and a picture goes out. It keeps nothing between messages."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from grader.apps.lab.svg import to_svg
from grader.apps.page import render
from grader.apps.page.app import Message
from grader.course.labs.charts import number
from grader.course.labs.lab import Lab, Preset, Slider
from grader.course.labs.scene import Scene


@dataclass(frozen=True)
class LabApp:
    name: ClassVar[str] = "apps/lab/lab"
    lab: Lab
    opening: Preset

    @cached_property
    def opening_picture(self) -> Scene:
        return self.opening.look()

    def reply(self, message: Message) -> Message:
        if message["action"] == "show":
            return {"html": self._page()}
        picture = self.lab.preset(message["preset"]).look(**message["settings"])
        return {"svg": to_svg(picture), "sentence": picture.sentence}

    def _page(self) -> str:
        return render(
            "apps/lab/lab.html",
            lab=self.lab,
            opening=self.opening,
            forms=[(p, [(type(c).__name__, c) for c in p.controls]) for p in self.lab.presets],
            readings=_readings,
            number=number,
            svg=to_svg(self.opening_picture),
            sentence=self.opening_picture.sentence,
        )


def _readings(slider: Slider) -> list[str]:
    return [number(stop, slider.format) for stop in slider.stops]
