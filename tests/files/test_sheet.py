import zipfile

import openpyxl
import pytest

from grader.files.tables import read_sheet, sheet

ROWS = [["Student", "ID", "Mark"], ["    Points Possible", "", "10"], ["Müller, Zoë", "0042", ""]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(("delimiter", "end"), [(",", "\n"), (";", "\r\n"), ("\t", "\r")])
def test_a_sheet_is_read_as_saved_and_written_back_alike(tmp_path, encoding, delimiter, end):
    lines = [delimiter.join(f'"{c}"' if delimiter in c else c for c in row) + end for row in ROWS]
    (tmp_path / "t.csv").write_bytes(data := "".join(lines).encode(encoding))
    found = read_sheet(tmp_path / "t.csv")
    assert (found.rows, found.delimiter) == (ROWS, delimiter)
    assert found.to_bytes(found.rows) == data


def test_utf_8_is_preferred_however_odd_the_text(tmp_path):
    (tmp_path / "t.csv").write_text("a,é\n" + "\x1b[1mÎ\x1b[0m,1\n" * 9, encoding="utf-8")
    assert read_sheet(tmp_path / "t.csv").rows[0] == ["a", "é"]


def test_a_short_list_of_names_in_utf_8_is_not_taken_for_windows_1252(tmp_path):
    (tmp_path / "t.csv").write_text("id,name\n0,Ștefan Иван\n1,Lee Ả\n", encoding="utf-8")
    assert read_sheet(tmp_path / "t.csv").rows[1:] == [["0", "Ștefan Иван"], ["1", "Lee Ả"]]


def test_the_header_is_found_under_a_title(tmp_path):
    (tmp_path / "t.csv").write_text("Marks, by student\n\nName;ID\nA;1\nB;2\n", encoding="utf-8")
    found = read_sheet(tmp_path / "t.csv")
    assert found.find_header() == found.find_header("id", " NAME") == 2
    with pytest.raises(ValueError, match="no column 'Nmae'; the closest names are 'Name', 'ID'"):
        found.find_header("Nmae")


def test_a_workbook_gives_text_from_its_fullest_sheet(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    book.create_sheet("Class").append(["ID", 42.0, 0.5, None, "x"])
    book.save(tmp_path / "t.xlsx")
    found = read_sheet(tmp_path / "t.xlsx")
    assert found.rows == [["ID", "42", "0.5", "", "x"]]
    with pytest.raises(ValueError, match="save it as CSV"):
        found.to_bytes(found.rows)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is empty"),
        (b"PK\x03\x04broken", "cannot be read as an xlsx"),
        (b"\xd0\xcf\x11\xe0", "old or locked Excel"),
        (b"\x81\x8d\x00\xff", "cannot be read as text"),
        (b'a,b\n1,2\n"3,4\n5,6\n', "row 3: a quotation mark"),
        (b"a,b\n1," + b"x" * 140_000, "row 2: a cell is longer than .* 131,072 .*; shorten it$"),
        (b'a,b\n1,"2\n' + b"3,4\n" * 40_000, "row 2: .* or close its quotation marks"),
        (b"1\n" * 1_300_000, "limit of 1,200,000 rows"),
    ],
    ids=["empty", "zip", "xls", "binary", "quote", "long cell", "unclosed", "long"],
)
def test_an_unusable_file_says_why(tmp_path, data, message):
    (tmp_path / "t.csv").write_bytes(data)
    with pytest.raises(ValueError, match=message):
        read_sheet(tmp_path / "t.csv").find_header()


def test_size_is_checked_before_reading_and_before_unpacking(tmp_path, monkeypatch):
    monkeypatch.setattr(sheet, "MAX_BYTES", 10**6)
    (tmp_path / "t.csv").write_bytes(large := b"0" * (10**6 + 1))
    with zipfile.ZipFile(tmp_path / "t.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", large)
    for name in ("t.csv", "t.xlsx"):
        with pytest.raises(ValueError, match="past the limit of 1 MB"):
            read_sheet(tmp_path / name)
