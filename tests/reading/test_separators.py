import pytest

from chancework.common.errors import Place
from chancework.reading.tables.cells import read_rows
from chancework.reading.text import Text


@pytest.mark.parametrize(
    ("content", "last"),
    [
        ('from,to,chance\n"a;1","a;2",1/2\n', ["a;1", "a;2", "1/2"]),
        ('"a;1","a;2",1/2\n', ["a;1", "a;2", "1/2"]),
        ("from,to,chance\na;1,a;2,1/2\n", ["a;1", "a;2", "1/2"]),
        ("0,5;0,5\n0,2;0,8\n", ["0,2", "0,8"]),
        ('A title\n"a,1"\t"a,2"\n', ["a,1", "a,2"]),
    ],
)
def test_a_mark_within_a_cell_is_not_the_separator(tmp_path, content, last):
    (tmp_path / "sheet.csv").write_text(content)
    assert read_rows(Text.at("sheet.csv", Place(tmp_path / "study.yaml")))[-1] == last
