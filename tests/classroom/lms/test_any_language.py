"""Made-up sheets in other languages, and sheets that a spreadsheet has damaged."""

import pytest

from grader.classroom.lms.interface import Standing
from grader.classroom.lms.times import read_time
from grader.classroom.roster import read_roster
from grader.files.errors import UserError
from tests.classroom.lms.made_up import Run, full, half


def roster(tmp_path, text, encoding="utf-8"):
    (tmp_path / "sheet.csv").write_text(text, encoding=encoding)
    return read_roster(tmp_path / "sheet.csv")


def standings(tmp_path, text, column=None):
    found = roster(tmp_path, text)
    return [found.standing(person, column) for person in found.people]


@pytest.mark.parametrize(
    "text",
    [
        "Thursday, 1 October 2026, 9:26 PM",
        "Oct 1, 2026 926 PM",
        "jueves, 1 de octubre de 2026, 21:26",
        "jueves, 1 de octubre de 2026, 9:26 p. m.",
        "Donnerstag, 1. Oktober 2026, 21:26",
        "Kamis, 1 Oktober 2026, 21.26",
        "четверг, 1 октября 2026, 21:26",
        "četvrtak, 1. listopada 2026., 21:26",  # in Polish, that is November
        "2026年10月1日 星期四 下午9:26",
        "2026년 10월 1일 목요일 오후 9:26",
    ],
)
def test_a_time_in_any_language(text):
    assert read_time(text) == "2026-10-01T21:26:00"


@pytest.mark.parametrize(
    "text", ["1/10/2026 21:26", "1 listopada 2026, 21:26", "1 October 2026, 9:26 ip.", "-"]
)
def test_a_time_with_two_readings_is_not_read(text):
    assert read_time(text) == ""


ENGLISH = """\
Identifier;Full name;Department;Status;Allow submissions from;Due date;Cut-off date;Group;Grade;\
Maximum Grade;Grade can be changed;Last modified (submission);Last modified (grade);Feedback
Participant 1;A;Math;Submitted for grading - 2 hours late;;{1};;Red (AM);;20,00;Yes;{2};-;
Participant 2;B;Math;Submitted for grading - Graded - Extension granted until: {3};;{1};;Red (AM);\
7,00;20,00;No;{2};{3};
Participant 3;C;Math;Submitted for grading;;{3};;Blue;;20,00;Yes;{2};-;
Participant 4;D;Art;Draft (not submitted);;{1};;Blue;;20,00;Yes;{1};-;
Participant 5;E;Math;Reopened;;{1};;Blue;;20,00;Yes;{1};-;
Participant 6;F;Math;No submission - Assignment is overdue by: 2 days;;{1};;Blue;;20,00;Yes;-;-;
""".format(*(f"{day} October 2026, 09:00" for day in range(4)))
IN_SPANISH = {
    ENGLISH.partition("\n")[0]: "Identificador;Nombre completo;Departamento;Estado;Desde;Fecha de "
    "entrega;Límite;Grupo;Calificación;Máxima;Puede cambiarse;Entregado;Calificado;Comentarios",
    "Participant ": "Participante",
    "Submitted for grading": "Enviado para calificar",
    "hours late": "horas después",
    "Extension granted until": "Prórroga concedida hasta",
    "Draft (not submitted)": "Borrador (no enviado)",
    "Reopened": "Reabierto",
    "No submission - Assignment is overdue by": "Sin entrega - La tarea está retrasada por",
    "October": "de octubre de",
    " - ": " – ",
}


@pytest.mark.parametrize("words", [{}, IN_SPANISH], ids=["English", "Spanish"])
def test_what_a_worksheet_says_of_each_student(tmp_path, words):
    sheet = ENGLISH
    for english, other in words.items():
        sheet = sheet.replace(english, other)
    first, second, third = (f"2026-10-0{day}T09:00:00" for day in (1, 2, 3))
    assert standings(tmp_path, sheet) == [
        Standing(submitted=second, late=True, due=first),
        Standing(submitted=second, due=third, locked=True),
        Standing(submitted=second, due=third),
        Standing(submitted=first, due=first, draft=True),
        Standing(submitted=first, due=first, odd_status=words.get("Reopened", "Reopened")),
        Standing(due=first),
    ]


def test_a_date_that_cannot_be_read_is_handed_over_as_words(tmp_path):
    sheet = ENGLISH.replace("3 October 2026", "3/10/2026").replace("2 October 2026", "2/10/2026")
    assert standings(tmp_path, sheet)[2] == Standing(
        unclear_time="2/10/2026, 09:00", unclear_due="3/10/2026, 09:00"
    )


def test_gradescopes_lateness_tells_the_deadline(tmp_path):
    header = "SID,Quiz,Quiz - Lateness (H:M:S),HW,HW - Max Points,HW - Submission Time,"
    sheet = f"{header}HW - Lateness (H:M:S)\n"
    sheet += "7,,01:00:00,,9,2026-10-04 01:59:00 -0400,26:00:00\n"
    sheet += "8,,01:00:00,,9,2026-10-04 01:59:00 -0400,00:00:00\n"
    sent = "2026-10-04T01:59:00-04:00"
    assert standings(tmp_path, sheet, 3) == [
        Standing(submitted=sent, late=True, due="2026-10-02T23:59:00-04:00"),
        Standing(submitted=sent, unclear_due="Lateness: 00:00:00"),
    ]


def test_a_plain_rosters_own_column_of_extensions(tmp_path):
    assert standings(tmp_path, "id,Extension\na1,2026-10-03\nb2,two days\nc3,\n") == [
        Standing(due="2026-10-03T23:59:00"),
        Standing(unclear_due="two days"),
        Standing(),
    ]


def test_canvass_test_student_owes_nothing(tmp_path):
    sheet = "Student,ID,SIS User ID,SIS Login ID,Section,HW (1)\n"
    sheet += (
        f'"Student, Test",1,,x,A,\n"prueba, Estudiante de",2,,{"5e" * 20},A,\n"Lee, S",3,,s,A,\n'
    )
    assert [each.optional for each in standings(tmp_path, sheet)] == [True, True, False]


INDONESIAN = """\
Pengenal,Nama lengkap,Status,Nilai,Nilai maksimum,Dapat diubah,Terakhir diubah,Terakhir dinilai
Peserta11,Sam Lee,Terkirim untuk dinilai,{},"100,00",Ya,-,-
"""
BLACKBOARD = """\
"Apellidos","Nombre","Nombre de usuario","ID de estudiante","Último acceso",\
"HW [Puntos totales: 100 Puntuación] |77"
"Lee","Sam","slee","","2026-09-30 10:11:12","{}"
"""
BRIGHTSPACE = """\
Usuario,Apellidos,Nombre,HW Puntos <Numérico Puntos máx.:100 Peso:10>,Indicador de fin de línea
#slee,Lee,Sam,{},#
"""
CANVAS = """\
Estudiante,ID,ID de SIS,Usuario de SIS,Sección,HW (12)
    Puntos posibles,,,,,100.00
"Lee, Sam",4821,0042,slee,A,{}
"""


@pytest.mark.parametrize(
    ("sheet", "column", "file", "student"),
    [
        (INDONESIAN, "Nilai", "Sam Lee_11_assignsubmission_file/hw.ipynb", "11"),
        (BLACKBOARD, "HW", "HW_slee_attempt_2026-10-01-09-00-00_hw.ipynb", "slee"),
        (BRIGHTSPACE, "HW Puntos", "7-55 - Sam Lee - 1 déc. 2026 0900/hw.ipynb", "slee"),
        (CANVAS, "HW", "leesam_4821_901_hw.ipynb", "4821"),
    ],
    ids=["Moodle", "Blackboard", "Brightspace", "Canvas"],
)
def test_a_translated_sheet_is_filled_in_on_its_own_scale(tmp_path, sheet, column, file, student):
    run = Run(tmp_path, {file: full("x")}, sheet.format(""), column)
    assert run.statuses == {student: "graded"}
    assert (run.out / "upload.csv").read_text(encoding="utf-8") == sheet.format(100)


@pytest.mark.parametrize(
    ("sheet", "column", "cause"),
    [
        ("Username,HW [Total Pts: 10 Percentage] |7\ns,\n", "HW", "primary display to Score"),
        (BLACKBOARD.replace("Puntuación", "Porcentaje"), "HW", "primary display to Score"),
        (BLACKBOARD.replace(": 100", ": hasta 100"), "HW", "Blackboard calculates"),
        (INDONESIAN.replace('"100,00"', "Gagal Lulus"), "Nilai", "graded in points"),
        (CANVAS.replace("100.00", "(solo lectura)"), "HW", "Canvas calculates"),
    ],
    ids=range(5),
)
def test_a_column_that_takes_no_points_is_refused(tmp_path, sheet, column, cause):
    with pytest.raises(UserError, match=cause):
        Run(tmp_path, {"slee.ipynb": full("x")}, sheet.format(""), column)


@pytest.mark.parametrize(
    "name",
    [
        "10001-55555 - A00000001 - Ana Lima- Jun 12, 2026 426 PM - hw1.ipynb",
        "10001-55555 - A00000001 - Ana Lima-Paz-Jun 12, 2026 426 PM-hw-1.ipynb",
    ],
)
def test_brightspace_joins_its_pieces_in_several_ways(tmp_path, name):
    run = Run(tmp_path, {name: half("x")}, "OrgDefinedId,End-of-Line Indicator\n#A00000001,#\n")
    assert (run.statuses, run.times()) == (
        {"A00000001": "graded"},
        {"10001": "2026-06-12T16:26:00"},
    )


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("id,name\n9.00123E+11,Al\n9.00123E+11,Bo\n", 'row 2: .* scientific .* "9.00123E'),
        ("Nom;Matricule\nAl;9,00123E+11\nBo;9,00123E+11\n", "scientific notation"),
        (CANVAS.replace("0042", "9.00123E+11"), "scientific notation"),
        ("id,name\n900123000000,Al\n900123000000,Bo\n", "rows 2 and 3: .* two students"),
        ("id\n12345678901234500\n12345678901234600\n", "rounded long IDs"),
        ("Username\nslee\n7-Jan\n", "row 3: .* a date"),
        ("id\n42\n43\n", 'has "42" where the submissions have "0042"'),
    ],
    ids=range(7),
)
def test_a_sheet_with_damaged_ids_is_refused(tmp_path, sheet, cause):
    with pytest.raises(UserError, match=cause):
        Run(tmp_path, {"0042.ipynb": half("0042"), "0043.ipynb": half("0043")}, sheet)


def test_an_encoding_that_was_assumed_is_named(tmp_path):
    assert roster(tmp_path, "id,name\n1,Zoë\n", "utf-16").notes == []
    found = roster(tmp_path, "id,name\n1,Zoë\n", "cp1252")
    assert found.people[0].name == "Zoë" and "read as Windows-1252" in found.notes[0]
