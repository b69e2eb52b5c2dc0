"""A live lab: settings come in, and a picture goes out. It keeps nothing between messages."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from grader.labs.charts import number
from grader.labs.lab import Lab, Preset, Slider
from grader.labs.scene import Scene
from grader.labs.svg import to_svg
from grader.render import render
from grader.render.app import Message


@dataclass(frozen=True)
class LabApp:
    name: ClassVar[str] = "lab"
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
            "lab/lab.html",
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
