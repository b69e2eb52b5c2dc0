"""Read figures off a lab's picture, as a student would."""

from grader.course.labs import load
from grader.course.labs.scene import Label


def look(name, preset=None, **settings):
    return load(name).preset(preset).look(**settings)


def texts(picture):
    return [shape.text for shape in picture.shapes if isinstance(shape, Label)]


def after(picture, label, count=1):
    """The `count` texts that follow each appearance of `label`."""
    written = texts(picture)
    places = [place for place, text in enumerate(written) if text == label]
    assert places, f"{label} is not in the picture"
    return [text for place in places for text in written[place + 1 : place + 1 + count]]


def figures(picture, label, count=1):
    plain = str.maketrans("−", "-", "$,%")
    return [float(text.translate(plain)) for text in after(picture, label, count)]
