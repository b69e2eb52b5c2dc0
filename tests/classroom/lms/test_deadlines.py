"""Whatever an LMS's file says of a deadline or a draft counts, or sends the student to review."""

import pytest

from tests.classroom.handing_in import DRAWN, grade, standing
from tests.classroom.lms.made_up import full

POLICY = 'deadline = "2026-10-01"\ntime_zone = "America/New_York"\npercent_per_day = 10\n'
HEADER = "Identificador;Nombre;Estado;Calificación;Máxima;Entregado;Calificado\n"
LATE = "sábado, 3 de octubre de 2026, 09:00"


def graded(tmp_path, file, roster):
    (tmp_path / "late.toml").write_text(POLICY, encoding="utf-8")
    options = {"roster": roster, "late": tmp_path / "late.toml", "written": "completion"}
    return grade(tmp_path, {file: full("x")}, DRAWN, **options)


@pytest.mark.parametrize(
    ("status", "modified", "expected"),
    [
        ("Enviado - 1 día 9 horas después", LATE, ("graded", "3.2")),
        ("Enviado - Prórroga hasta: viernes, 2 de octubre de 2026, 23:59", LATE, ("graded", "3.6")),
        ("Enviado - Prórroga hasta: lunes, 5 de octubre de 2026, 23:59", LATE, ("graded", "4")),
        ("Enviado - Prórroga hasta: 5/10/2026, 23:59", LATE, ("review",)),
        ("Enviado", "3/10/2026, 09:00", ("review",)),
        ("Borrador (no enviado)", "jueves, 1 de octubre de 2026, 09:00", ("review",)),
    ],
    ids=["late", "short extension", "extension", "unclear extension", "unclear time", "draft"],
)
def test_a_translated_worksheet(tmp_path, status, modified, expected):
    roster = f"{HEADER}Participante11;Sam Lee;{status};;10,00;{modified};-\n"
    rows = graded(tmp_path, "Sam Lee_11_assignsubmission_file/hw.ipynb", roster)
    assert standing(rows["11"])[: len(expected)] == expected


def test_a_download_whose_only_time_cannot_be_read(tmp_path):
    rows = graded(tmp_path, "7-55 - Sam Lee - 03.10.2026 0900/hw.ipynb", None)
    assert rows["7"]["status"] == "review"


def test_the_test_student_is_not_missing_and_assumptions_are_told(tmp_path):
    roster = 'Student,ID,SIS Login ID,Section\n"Lee, Zoë",4821,x,A\n"Student, Test",9,t,A\n'
    assert list(graded(tmp_path, "leezoe_4821_901_hw.ipynb", roster.encode("cp1252"))) == ["4821"]
    assert "Windows-1252" in (tmp_path / "out" / "report.html").read_text(encoding="utf-8")
