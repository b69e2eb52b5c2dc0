"""Slips of judgment that several chapters share: about noise, and about what the business needs."""

from grader.bank.parts.choices import Statement, wrong
from grader.marking import Slip

NOISE = {
    "noise-read-as-real": "A lead is not enough. Could the true gap still be 0?",
    "real-read-as-noise": "Go by the paired difference: does its interval reach 0, or is its "
    "p-value above 0.05?",
    "not-shown-read-as-equal": "Failing to show a gap is not showing that there is none. What "
    "other gaps do the data allow?",
    "p-read-as-a-chance": "A p-value supposes that there is no gap, and asks how often chance "
    "would give one this large. It is not the chance that either model is better.",
    "judges-by-overlap": "Each model's own interval ignores that both met the same cases. Which "
    "figure takes that into account?",
    "assumes-the-lead-lasts": "A lead on one sample is no promise about the next. How firm is it?",
    "one-standard-error": "This goes one standard error from the gap. A 95% interval goes further.",
}
AIMS = {
    "whole-list-for-its-top": "This goes by the whole list. How much of it will anyone act on?",
    "weighs-errors-alike": "This counts both kinds of error alike. Do they cost the same?",
    "ignores-false-alarms": "This goes by the events found. What do the false alarms cost?",
    "break-even-costs-swapped": "The two amounts have changed places. The dearer a false alarm "
    "is, the surer you must be before you flag.",
}
JUDGMENTS = NOISE | AIMS


def misjudged(name: str, value: float | str) -> Slip:
    """The slip of this id, where it leads to `value`."""
    return Slip(name, value, JUDGMENTS[name])


def tempting(text: str, name: str) -> Statement:
    """A wrong option, to which the slip of this id leads."""
    return wrong(text, name, JUDGMENTS[name])
