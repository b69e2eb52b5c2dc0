"""What several topics' `expected.py` share: reading a question's table, or its givens."""

from grader import course
from tests.course import worked
from tests.course.drawn.judged import higher
from tests.course.worked import Worked, classes, matrix, only

CELLS = ("tp", "fn", "fp", "tn")


def rows(question):
    """The numbers of each row of the table that the student sees, without the row's label."""
    (table,) = course.question(question).tables
    return [[float(cell.replace(",", "")) for cell in row[1:]] for row in table.rows]


def by_labels(question, event):
    """A confusion matrix, read by its labels."""
    (table,) = course.question(question).tables
    cases = {"Actual": [], "Predicted": []}
    for down, *cells in table.rows:
        for across, count in zip(table.header[1:], cells, strict=True):
            for side, label in (down.split(": "), across.split(": ")):
                cases[side] += [int(label == event)] * int(count)
    return classes(cases["Actual"], cases["Predicted"])


def for_both(question, calculation, *names):
    """Parts for A and B, from a table whose rows hold the outcomes, then A, then B."""
    actual, a, b = rows(question)
    of_a = only(calculation(actual, a), *names, suffix="_a")
    return of_a | only(calculation(actual, b), *names, suffix="_b")


def net_gain(gained, lost):
    return Worked(gained - lost, forgets_the_cost=gained, opposite_sign=lost - gained)


def lost(counts):
    return worked.total_cost(counts, miss=900, false_alarm=100)


def way(before, after):
    return {"A": "falls", "B": "rises", "tie": "unchanged"}[higher(before, after)]


def of_table(g):
    return matrix(g.tp, g.fn, g.fp, g.tn)


def at(g, threshold):
    return worked.at_cutoff(g.actual, g.scores, threshold)


def two_models(g):
    pairs = zip(g.tp, g.fp, strict=True)
    return [matrix(tp, g.events - tp, fp, g.cases - g.events - fp) for tp, fp in pairs]


def story(verdict, mismatches, better):
    """Judged from the words of a story about two reported scores."""
    return {"verdict": verdict, "mismatches": mismatches, "better": better}
