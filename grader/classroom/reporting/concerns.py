"""What needs the instructor, most pressing first. The report and the summary show the same list."""

from collections import Counter
from dataclasses import dataclass

from grader.classroom.grading.lateness import time_text
from grader.classroom.grading.scores import Grade
from grader.classroom.reporting.outcome import Outcome
from grader.marking.names import count, listed


@dataclass(frozen=True)
class Concern:
    """`rows` pair a student with what is the matter. `advice` is the next step."""

    heading: str
    advice: str
    rows: list[tuple[Grade, str]]


def label(grade: Grade) -> str:
    name = grade.who.name
    return f"{name} ({grade.student})" if name and name != grade.student else grade.student


def concerns(outcome: Outcome) -> list[Concern]:
    review, unreadable = outcome.having("review"), outcome.having("unreadable")
    missing = outcome.having("missing")
    unmatched = [(grade, grade.who.unmatched) for grade in outcome.grades if grade.who.unmatched]
    not_ours = outcome.export.not_ours if outcome.export else []
    found = [
        Concern(
            f"{count(len(review), 'submission')} to review",
            "Open them with grader review.",
            [(grade, " ".join(grade.problems)) for grade in review],
        ),
        Concern(
            count(len(unreadable), "unreadable submission"),
            "No score is given. Ask for the notebook again, or enter a total with grader review.",
            [(grade, grade.paper.fault) for grade in unreadable],
        ),
        Concern(
            f"{count(len(unmatched), 'submission')} not matched to the roster",
            "Correct the roster, or move each file to its owner with grader review.",
            [(grade, f"{why[0].upper()}{why[1:]}.") for grade, why in unmatched],
        ),
        Concern(
            f"{count(len(not_ours), 'grade')} in the sheet that grader did not put there",
            "These are left as they are. To replace them, grade again with --overwrite.",
            not_ours,
        ),
        Concern(
            f"{count(len(missing), 'student')} missing",
            "Their score is left empty. To give them all a zero, use grader review.",
            [(grade, " ".join(grade.notes)) for grade in missing],
        ),
    ]
    return [concern for concern in found if concern.rows]


def changes_heading(outcome: Outcome) -> str:
    moves = [each.move for each in outcome.score_changes]
    up, down = sum(move > 0 for move in moves), sum(move < 0 for move in moves)
    neither = len(moves) - up - down
    ways = [f"{up:,} up", f"{down:,} down", *[f"{neither:,} in another way"] * bool(neither)]
    return f"{count(len(moves), 'score')} changed since the last run: {listed(ways, 'and')}."


def remarks(outcome: Outcome) -> list[str]:
    """Facts about the run as a whole that the instructor would not expect."""
    said = list(outcome.remarks)
    if unused := sorted({each.who.id for each in outcome.book.ledger.unused}):
        said.append(
            f"Manual grades are kept but not used for {count(len(unused), 'student')} not in this "
            f"class: {some(unused)}."
        )
    left_out: dict[str, list[str]] = {}
    for name, grade in outcome.pages if outcome.lms.feedback_limits else ():
        if name not in outcome.returned:
            why = "" if grade.who.lms else "The download has no file to attach it to."
            left_out.setdefault(why or outcome.lms.feedback_limits, []).append(label(grade))
    said += [
        f"The feedback for {some(students)} cannot be uploaded in feedback.zip. {why} Return "
        "those pages from the feedback folder yourself."
        for why, students in left_out.items()
    ]
    return said + _late_work(outcome)


def _late_work(outcome: Outcome) -> list[str]:
    policy, grades, said = outcome.book.record.policy, outcome.grades, []
    if policy is None or policy.lms_deducts:
        if late := sum(grade.paper.lateness.flagged for grade in grades):
            why = "your LMS deducts its own" if policy else "there is no --late policy"
            said.append(
                f"No penalty was applied to {count(late, 'late submission')}, because {why}."
            )
    else:
        late = sum(bool(g.paper.lateness.percent) and not g.has_total for g in grades)
        extended = sum(grade.paper.lateness.due != policy.deadline for grade in grades)
        said.append(
            f"The late policy has a deadline of {time_text(policy.deadline, policy)}, and "
            f"{count(extended, 'extension')}. It penalized {count(late, 'submission')}."
        )
    if added := [label(g) for g in grades if g.paper.piece and g.paper.piece.added]:
        said.append(f"The work that counts was added with --add for {some(added)}.")
    withheld = [label(g) for _, g in outcome.pages if not outcome.shows_solutions(g)]
    if outcome.settings.solutions and withheld:
        said.append(
            f"Solutions are withheld from {some(withheld)}, because of the deadline or an "
            "extension. Grade again once it has passed. If the sheet's date for it cannot be read, "
            "give it under [extensions] in a late policy."
        )
    return said


def export_lines(outcome: Outcome) -> list[str]:
    export = outcome.export
    if export is None:
        return []
    lines = [f'"{export.column.title}" is filled in for {count(export.filled, "student")}.']
    lines.append(outcome.scale_notice)
    if capped := [label(g) for g in outcome.grades if g.final and export.column.caps(g)]:
        lines.append(
            f"Extra credit stops at the maximum for {some(capped)}, because your LMS would skip "
            "a higher grade."
        )
    if export.replaced:
        lines.append(
            f"{count(len(export.replaced), 'different grade')} in the sheet will be replaced."
        )
    if export.held:
        reasons = Counter(reason.partition(";")[0] for _, reason in export.held)
        listed = ", ".join(f"{number} {reason}" for reason, number in reasons.most_common())
        lines.append(f"Left as they were: {listed}.")
    if export.not_ours:
        lines.append(
            f"It keeps {count(len(export.not_ours), 'grade')} that grader did not put there. To "
            "replace them, add --overwrite."
        )
    if export.column.excused:
        lines.append(f"The sheet excuses {count(len(export.column.excused), 'student')}.")
    if outcome.roster and outcome.roster.lms.import_advice:
        lines.append(outcome.roster.lms.import_advice)
    return lines


def some(names: list[str], most: int = 5) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more
