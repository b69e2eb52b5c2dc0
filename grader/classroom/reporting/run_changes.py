"""What a run reused from the folder, and what it found changed."""

from collections.abc import Iterator, Sequence

from grader.classroom.record.facts import Record, Settings
from grader.classroom.record.work import Work
from grader.classroom.reporting.concerns import some
from grader.marking.names import count, listed


def _as_option(settings: Settings, name: str) -> str:
    value = getattr(settings, name)
    if name == "key":
        return f"the key {value}"
    return f"--{name}" if value is True else f'--{name} "{value}"'


def reused(settings: Settings, names: list[str]) -> list[str]:
    options = [_as_option(settings, name) for name in names]
    return [f"Reused from the last run: {listed(options, 'and')}."] if options else []


def not_read_again(record: Record, *, has_key: bool) -> Iterator[str]:
    """The folder has a copy of each, but may not know the file that it came from."""
    stale = "This folder does not know where its {0} is, so any change to the {0} was not applied."
    if record.assignment.drawn and not (has_key or record.settings.key):
        yield f"{stale.format('key')} Name it once, as in: grader grade KEY --out FOLDER."
    if record.policy and not record.settings.late:
        yield f"{stale.format('late policy')} Name it once with --late."


def about_download(
    before: Sequence[Work], new: Sequence[Work], ignored: list[str], *, added: bool
) -> Iterator[str]:
    if ignored:
        yield f"These files were not treated as anyone's work: {some(ignored)}."
    if not before:
        return
    known = {(each.label.student, each.fingerprint) for each in before}
    fresh = {w.label.student for w in new if (w.label.student, w.fingerprint) not in known}
    yield (
        f"There is new work under {count(len(fresh), 'name')}: {some(sorted(fresh))}."
        if (fresh)
        else "These submissions hold no new work."
    )
    absent = {w.label.student for w in before if not w.added} - {w.label.student for w in new}
    if absent and not added:
        yield f"Work that is not in this download is kept: {some(sorted(absent))}."


def changes_since(earlier: Record, record: Record) -> Iterator[str]:
    for name, was in vars(earlier.settings).items():
        if name != "key" and was is not None and was != getattr(record.settings, name):
            is_gone = getattr(record.settings, name) is None
            now = "does not" if is_gone else f"uses {_as_option(record.settings, name)}"
            yield f"The last run used {_as_option(earlier.settings, name)}, and this one {now}."
    if earlier.assignment is not record.assignment and (
        earlier.assignment.as_json != record.assignment.as_json and earlier.settings.key
    ):
        yield "The key has changed since the last run."
    if earlier.policy and record.policy and earlier.policy != record.policy:
        yield "The late policy has changed since the last run."
    if earlier.people and record.people and earlier.people != record.people:
        old, new = ({p.id for p in each.roster.people} for each in (earlier.people, record.people))
        moves = [
            f"{word} {some(sorted(ids))}"
            for word, ids in (("adds", new - old), ("drops", old - new))
            if ids
        ]
        yield f"The roster has changed{': it ' * bool(moves)}{', and '.join(moves)}."
    if record.told.exported and record.settings.column is None:
        yield "There is no upload.csv. To get one, grade again with --roster and --column."
