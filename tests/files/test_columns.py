import numpy as np
import openpyxl
import pandas as pd
import pytest

import grader
from grader.files.tables.columns import read_columns
from grader.files.tables.numbers import parse, read_numbers


def read(path):
    table = read_columns(path, ["y", "a"], lambda message: None)
    arrays, notes = read_numbers(table.columns, table.delimiter)
    return np.array(arrays), " ".join(table.notes + notes)


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "t.csv").write_text(text, encoding="utf-8", newline="")
        return tmp_path / "t.csv"

    return save


@pytest.mark.parametrize(
    "text",
    [
        "y,a\n1234.5,2\n3,\n",
        "Y ;A\r\n1234,5;2\r\n3;NA\r\n",
        "y;a\n1.234,50 €;2\n3;#N/A",
        "y\ta\n1\u00a0234,5\t2\n3\n",
        'y, a\n"$1,234.50", "2"\n$3.00, n/a\n',
        "\ufeffClaims, 2024\n\ny,a\n\n1.2345e3,2\n  \n3,\n,\n",
        "sep=;\ny;a;\n1234,5;2;\n3;;\n",
        '"","y","a"\n"1",1234.5,2\n"2",3,NA\n',
        '"y"\t"a"\n"1"\t1234.5\t2\n"2"\t3\tNA\n',
        "y,a\n1234.5,2,\n3,,\n",
        "id,y,a\n1,1234.5,2\n2,3,\nTotal,1237.5,2\nAverage:,618.75,2\n",
        "y,a,y,a\n1234.5,2,1234.5,2\n3,,3,NA\n",
        "Y,y,a\n9,1234.5,2\n9,3,\n",
    ],
)
def test_a_table_as_people_save_it(saved, text):
    np.testing.assert_array_equal(read(saved(text))[0], [[1234.5, 3], [2, np.nan]])


@pytest.mark.parametrize(
    ("text", "first", "note"),
    [
        ("y,a\n1.234,2\n", 1.234, ""),
        ('y,a\n"1,234",2\n', 1234, "1,234 was read as 1234"),
        ('y,a\n"1,234","0,5"\n', 1.234, ""),
        ("y;a\n1.234;0,5\n", 1234, "1.234 was read as 1234"),
        ("y;a\n1.234;1\n0.5;1\n", 1.234, ""),
        ("y;a\n1,234;1\n1,234,567;1\n", 1234, ""),
        ("y\ta\n$1,234\t1\n", 1234, ""),
    ],
)
def test_other_cells_settle_a_doubtful_separator(saved, text, first, note):
    values, notes = read(saved(text))
    assert values[0, 0] == first
    assert note in notes if note else not notes


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("y;a\n5;1\n1.234;2\n", "column 'y', row 3: '1.234' could mean 1.234 or 1234"),
        ("y\ta\n1,234\t2\n", "column 'y', row 2: '1,234' could mean 1234 or 1.234"),
        ("y;a\n1,5;1\n2.5;2\n", "row 3: '2.5' does not fit the decimal comma of row 2"),
        ("Title\ny,a\n\n1,#DIV/0!\n", "column 'a', row 4: '#DIV/0!' is not a usable number"),
        ("y,a\n1,Inf\n", "row 2: 'Inf' is not a usable number"),
        ("y,a\n1,2\n1,234.5,2\n", "row 3: there are 3 cells under 2 headings"),
        ("y,a,a\n1,2,3\n", "more than one column named 'a': columns 2 and 3.*row 2; rename"),
        ("y,a\n\n", "no rows below its header"),
    ],
)
def test_what_is_ambiguous_is_named_by_column_and_row(saved, text, message):
    with pytest.raises(ValueError, match=message):
        read(saved(text))


def test_total_can_be_a_kind_of_loss(saved):
    values, notes = read(saved("loss,y,a\nTotal,1,2\nPartial,3,4\nTotal,5,6\n"))
    assert values.tolist() == [[1, 3, 5], [2, 4, 6]] and "Row 2 starts with" in notes


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("($1,200.50)", -1200.5),
        ("$ (5.00)", -5),
        ("-$5", -5),
        ("−5", -5),
        ("57%", 0.57),
        (" $ -   ", 0),
        ("1'234.5", 1234.5),
        ("-", None),
        ("$", None),
        ("12,34", None),
        ("5k", None),
    ],
)
def test_spellings_of_a_number(text, value):
    assert parse(text, ".") == value


def test_the_sheet_that_has_the_columns_is_read_unless_two_have(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    data = book.create_sheet("Test")
    for row in (["Title"], [], [None, "Y", "A"], [None, 1.234, "$2.50"]):
        data.append(row)
    book.save(tmp_path / "t.xlsx")
    assert read(tmp_path / "t.xlsx")[0].tolist() == [[1.234], [2.5]]
    book.copy_worksheet(data).title = "Train"
    book.save(tmp_path / "t.xlsx")
    with pytest.raises(ValueError, match=r"sheet Test.*sheet Train.*both have these columns"):
        read(tmp_path / "t.xlsx")


def test_a_data_frame_may_hold_two_copies_of_a_column():
    frame = pd.DataFrame([[1, 2, 1], [None, 4, None]], columns=["y", "a", "y"])
    np.testing.assert_array_equal(read(frame)[0], [[1, np.nan], [2, 4]])
    frame.iloc[1, 2] = 5
    with pytest.raises(ValueError, match="columns 1 and 3, which differ in row 2"):
        read(frame)


def mae_of(tmp_path, text):
    (tmp_path / "t.txt").write_text(text, encoding="utf-8")
    return grader.compare(tmp_path / "t.txt", actual="y", models=["a", "b"], metric="mae")


@pytest.mark.parametrize(
    "text",
    [
        '"y" "a" "b" "who"\n"1" 10 11 13 "Lee, Sam"\n"2" 20 21 23 NA\n',
        "y a b who\n1 10 11 13 \n2 20,0 21 23 x\n",
        "y\ta\tb\tnote\n" + "".join(f"{n}\t10\t11\t13\t{'x' * (n > 150)}\n" for n in range(200)),
    ],
    ids=["default", "unquoted", "a last column that starts empty"],
)
def test_rs_write_table(tmp_path, text):
    result = mae_of(tmp_path, text)
    assert (result.a, result.b) == (1, 3)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('"y"\t"a"\t"b"\t"note"\n"1"\t10\t11\t13\t\n"2"\t20\t21\t23\t\n', "row.names = FALSE"),
        ("y,a,b,note\n10,11,13,\n1,200,1100,1300,\n20,21,23,\n", "row 3: there are 5 cells"),
        ("who y a b age\nAl 10 11 13 40\n20 21 23 40\n", "row 3: there are 4 cells"),
    ],
)
def test_a_table_whose_columns_may_have_shifted_is_refused(tmp_path, text, cause):
    with pytest.raises(ValueError, match=cause):
        mae_of(tmp_path, text)


def test_a_short_row_is_pointed_out(tmp_path):
    assert "Row 3 has fewer cells" in str(mae_of(tmp_path, "y,a,b,age\n10,11,13,40\n20,23,40\n"))
