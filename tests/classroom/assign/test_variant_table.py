"""Variants from a table that R or Excel saved, and answers with a tolerance."""

import re
from pathlib import Path

import openpyxl
import pytest

from grader.apps.handout.prompts import unpack
from grader.apps.page import markdown
from grader.apps.page.pictures import pictures_in
from grader.classroom.key import load_key
from tests.classroom.assign.amending import Course, amend, edited
from tests.classroom.assign.setting import read, set_assignment

SPEC = """title = "T"
[[question]]
type = "number"
prompt = "In {{line}}, the coefficient is {{coef}} and the base is {{base.cost}}. Predict the cost."
variables = "variants.csv"
answer = "predicted"
tolerance = "1%"
topic = "GLM predictions"
slip = [{ id = "no-exp", answer = "base.cost * coef", message = "Undo the log link." }]
"""
# From R: write.csv(transform(d, predicted = base.cost * exp(coef)), "variants.csv")
FROM_R = """"","line","coef","base.cost","predicted","unused"
"1","auto",0.25,1200,1540.83050002529,NA
"2","home, coastal",-0.5,1e+05,60653.0659712633,"private note"
"3","pet",0.1,0.02,0.022103418361513,NA
"""
FROM_EXCEL = (
    "\ufeffVariants;;;\r\n;;;\r\nLine;Coef;Base.cost;Predicted\r\n"
    "auto;0,25;1.200,00;1540,83050002529\r\nhome, coastal;-0,5;100.000,00;60653,0659712633\r\n"
    "pet;0,1;0,02;0,022103418361513\r\n;;;\r\n"
)


def assigned(folder, table=FROM_R, spec=SPEC):
    (folder / "variants.csv").write_bytes(table.encode())
    return set_assignment(folder, spec)


def packed(files):
    return unpack(re.search(r'handout="(.*)"', read(files.handout).cells[1].source)[1])


@pytest.mark.parametrize("saved_by", ["R", "Excel as CSV", "Excel"])
def test_each_row_is_a_variant(tmp_path, saved_by):
    if saved_by == "Excel":
        book = openpyxl.Workbook()
        book.active.append(["line", "coef", "base.cost", "predicted"])
        book.active.append(["auto", 0.25, 1200, 1540.83050002529])
        book.active.append(["home, coastal", -0.5, 100000, 60653.0659712633])
        book.active.append(["pet", 0.3 - 0.2, 0.02, 0.022103418361513])
        book.save(tmp_path / "variants.xlsx")
        files = set_assignment(tmp_path, SPEC.replace(".csv", ".xlsx"))
    else:
        files = assigned(tmp_path, FROM_R if saved_by == "R" else FROM_EXCEL)
    (pool,) = load_key(files.key_file).pools
    assert [question.story.removesuffix(". Predict the cost.") for question in pool.variants] == [
        "In auto, the coefficient is 0.25 and the base is 1,200",
        "In home, coastal, the coefficient is -0.5 and the base is 100,000",
        "In pet, the coefficient is 0.1 and the base is 0.02",
    ]
    assert [q.key["answer"] for q in pool.variants] == ["1540.83", "60653.07", "0.02210"]
    assert pool.variants[0].check(answer="300").parts["answer"].mistake == "no-exp"
    assert (pool.givens[0]["base.cost"], pool.topic, files.warnings) == (
        1200,
        "GLM predictions",
        [],
    )


@pytest.mark.parametrize(
    ("variant", "right", "wrong"),
    [
        (0, ["1541", "1,526", "$1,556", "1200*exp(0.25)"], ["1525", "1557", "1500"]),
        (1, ["61,000", "60.1k"], ["60,000", "-60653"]),
        (2, ["0.022", "0.0223"], ["0.02", "0.0224", "0"]),
    ],
)
def test_a_tolerance_is_a_share_of_each_answer(tmp_path, variant, right, wrong):
    question = load_key(assigned(tmp_path).key_file).pools[0].variants[variant]
    assert [typed for typed in right + wrong if question.check(answer=typed).score] == right


def test_the_handout_tells_the_tolerance_and_nothing_of_other_columns(tmp_path):
    files = assigned(tmp_path)
    assert "within 1% of the exact value" in files.handout.read_text(encoding="utf-8")
    (pool,) = packed(files).pools
    assert len({question.parts for question in pool}) == 1
    assert not re.search("1540|60653|0.0221|private note|GLM", repr(pool))


def test_a_column_names_each_picture_and_the_name_stays_private(tmp_path):
    for name in ("overfit", "underfit"):
        (tmp_path / f"{name}.svg").write_text(
            f'<svg xmlns="http://www.w3.org/2000/svg">{len(name)}</svg>'
        )
    spec = """title = "T"
[[question]]
type = "choice"
prompt = "Case {{zip}}: ![The errors]({{fault}}.svg)"
variables = "variants.csv"
options = ["Too flexible", "Too rigid"]
answer = "{{best}}"
"""
    table = "zip,fault,best\n02134,overfit,Too flexible\n10001,underfit,b\n60601,underfit,b\n"
    files = assigned(tmp_path, table, spec)
    assert [question.key["answer"] for question in files.key.pools[0].variants] == ["a", "b", "b"]
    prompts = packed(files)
    assert prompts.pools[0][0].story.startswith("Case 02134") and "erfit" not in repr(prompts)
    shown = [pictures_in(markdown(q.prompt), prompts.pictures) for q in prompts.pools[0]]
    over, under = files.key.pictures.values()
    assert [list(each.values()) for each in shown] == [[over], [under], [under]]
    preview = files.preview.read_text(encoding="utf-8")
    assert (preview.count('<img alt="The errors"'), preview.count(under)) == (3, 1)


def test_a_part_may_have_its_columns_name_and_still_follows_through(tmp_path):
    spec = """title = "T"
[[question]]
type = "parts"
prompt = "The errors are {{errors}}."
variables = "variants.csv"
part = [
    { id = "mse", type = "number", prompt = "MSE?", answer = "mse" },
    { id = "rmse", type = "number", prompt = "RMSE?", answer = "sqrt(mse)" },
]"""
    (question,) = assigned(tmp_path, 'errors,mse\n"3, -4, 0, 0",6.25\n', spec).key.pools[0].variants
    assert question.check(mse="6.25", rmse="2.5").score == 2
    assert question.check(mse="25", rmse="5").parts["rmse"].status == "follow-through"


def test_answers_that_were_saved_rounded_are_pointed_out(tmp_path):
    table = "line,coef,base.cost,predicted\na,0.25,1200,1540.8\nb,0.5,10,16.5\nc,0.1,20,22.1\n"
    (warning,) = assigned(tmp_path, table, edited(SPEC, 'tolerance = "1%"', "")).warnings
    assert "predicted has at most 1 decimal" in warning
    (tmp_path / "small").mkdir()  # 1.2 * exp(0.25) is 1.541, which 1.5 misses by over 1%
    (warning,) = assigned(tmp_path / "small", table.replace("1200,1540.8", "1.2,1.5")).warnings
    assert "within 1%" in warning


def test_a_percentage_is_never_shown_or_keyed_a_hundred_times_too_small(tmp_path):
    table = "line,coef,base.cost,predicted\nauto,25%,1200,1540.83\n"
    with pytest.raises(ValueError, match=r"'25%' is read as a fraction.*100 \* coef"):
        assigned(tmp_path, table, edited(SPEC, "{{coef}}", "{{coef}}%"))
    with pytest.raises(ValueError, match='Set form = "rate"'):
        assigned(tmp_path, table.replace("1540.83", "12.5%"))
    files = assigned(tmp_path, table, edited(SPEC, "{{coef}}", "{{100 * coef}}%"))
    assert "is 25% and" in files.key.pools[0].variants[0].story


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("60653.0659712633", "NA", "'predicted', row 3: 'NA' is a missing value"),
        ("0.25,", ",", "'coef', row 2: '' is a missing value"),
        ('"pet"', '""', "'line', row 4: '' is a missing value"),
        ("60653.0659712633", "#DIV/0!", "'predicted', row 3: '#DIV/0!' is not a number"),
        ("60653.0659712633", "Inf", "'predicted', row 3: 'Inf' is not a number"),
        ("-0.5", "low", "'coef', row 3: 'low' is not a number"),
        ("0.25,", "0.333333333333333,", "row 2: prompt: {{coef}} would be shown rounded"),
        ("1540.83050002529", "301", "row 2: .*no-exp"),
        ('"pet",0.1,0.02', '"auto",0.25,1200', "row 4: this looks the same to students as row 2"),
        (
            '"predicted"',
            '"prediction"',
            "no column 'predicted'; the closest names are 'prediction'",
        ),
        ('\n"3"', '\n"9","x",1,1,3,NA' * 200 + '\n"3"', "203 rows, and the limit is 200"),
    ],
    ids=range(11),
)
def test_a_bad_cell_is_named_and_nothing_is_written(tmp_path, old, new, message):
    with pytest.raises(ValueError, match=message):
        assigned(tmp_path, edited(FROM_R, old, new))
    assert not (tmp_path / "set").exists()


@pytest.mark.parametrize(
    ("new", "message"),
    [
        ("tolerance = 0.01", 'such as "1%"'),
        ('tolerance = "0%"', 'such as "1%"'),
        ('tolerance = "1%"\ndecimals = 2', "not both"),
        ('tolerance = "1%"\nform = "count"', "must be exact"),
    ],
)
def test_a_tolerance_that_cannot_work_is_refused(tmp_path, new, message):
    with pytest.raises(ValueError, match=message):
        assigned(tmp_path, spec=edited(SPEC, 'tolerance = "1%"', new))


def test_an_amendment_takes_corrected_answers_from_the_table_in_any_order(tmp_path):
    table = tmp_path / "variants.csv"
    table.write_text("line,coef,base.cost,predicted\nauto,0.25,1200,1500\n")
    course = Course(tmp_path, SPEC)
    course.hand_in("ana", q1="1541")
    assert course.grade() == {"ana": 0}
    head, *rows = FROM_R.splitlines()
    table.write_text("\n".join([head, *reversed(rows)]))
    amend(tmp_path, SPEC)
    assert course.grade() == {"ana": 1}
    table.write_text(FROM_R.replace("1200", "1300"))
    with pytest.raises(ValueError, match="no longer has the row with base.cost = 1200"):
        amend(tmp_path, SPEC)
    table.unlink()  # the key has the rows
    assert course.amend('"1%"', '"2%"').changes == [
        "q1: the precision changed to within 2% of the exact value."
    ]
    with pytest.raises(ValueError, match="can only be loosened"):
        course.amend('"1%"', '"0.5%"')


def test_a_correction_to_one_of_two_identical_rows_is_not_passed_over(tmp_path):
    table, row = tmp_path / "variants.csv", "auto,0.25,1200,{}\n".format
    table.write_text(f"line,coef,base.cost,predicted\n{row(1500)}{row(1500)}")
    set_assignment(tmp_path, SPEC)
    table.write_text(f"line,coef,base.cost,predicted\n{row(1500)}{row(1540.83)}")
    with pytest.raises(ValueError, match="row 3: this looks the same to students as row 2"):
        amend(tmp_path, SPEC)


def test_the_manuals_examples_can_be_assigned(tmp_path):
    docs = Path(__file__).parents[3] / "docs"
    pages = "".join((docs / name).read_text("utf-8") for name in ("assignments.md", "unit.md"))
    spec = "variants = 2\n" + "".join(re.findall(r"(?s)```toml\n(.*?)```", pages))
    key = assigned(tmp_path, "coef,base,cost\n0.46,4300,6811.51813547627\n", spec).key
    assert (len(key.pools), key.pools[-1].variants[0].check(answer="6,800").score) == (7, 1)
