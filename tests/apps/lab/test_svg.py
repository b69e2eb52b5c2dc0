from xml.etree import ElementTree

from grader.apps.lab.svg import to_svg
from grader.course.labs.scene import Label, Scene, Token


def test_words_in_a_picture_stay_text():
    words = 'score < 0.5 & "B"'
    svg = to_svg(Scene([Label(1, 1, words), Token(2, 2, words, "a", key=words)], ""))
    picture = ElementTree.fromstring(f"<div>{svg}</div>")
    assert [text.text for text in picture.iter("text")] == [words, words]
    assert next(picture.iter("g")).get("data-key") == words
