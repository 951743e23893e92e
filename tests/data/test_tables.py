import pytest

from vsqa_ml import InputError
from vsqa_ml.data.tables import read_table


@pytest.fixture
def table(tmp_path):
    def read(text):
        (tmp_path / "t.csv").write_bytes(text.encode())
        return read_table(tmp_path / "t.csv", ["id", "score"])

    return read


@pytest.mark.parametrize(
    "text",
    [
        "id,score\n007,0.5\nb,\n",
        "\ufeffID;Score\r\n007;0,5\r\n;\r\nb;\r\n",
        "sep=;\nid;score;note, if any\n007;5e-1;x, y\nb",
        'score\tid\n"0,5"\t007\n\tb\n',
        'My scores, by id\n\n"id", "score",\n"007", .5,\n\ufeffid,score,\nb,,',
        "id,score\r007,0.5\rb,\r",
        "id,score,note; if any\t\n007,0.5,x\nb",
        "id,\tscore\n007,\t0.5\nb,\t\n",
        '"";"id";"score"\n"1";"007";0,5\n"2";"b";\n',
    ],
)
def test_a_table_is_the_same_however_it_was_saved(table, text):
    assert [(row.cells["id"], row.number("score")) for row in table(text)[1]] == [("007", 0.5), ("b", None)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n,,\n", "t.csv: the file is empty"),
        ("\nid,points\na,1\n", "line 2: the header must name id,score; found 'id,points'"),
        ("id|score\na|1\n", "line 1: part the columns with commas, semicolons or tabs"),
        ("id,score,Score\n", "line 1: the header names a column twice"),
        ("title\nid,score\na,1,2\n", "line 3: 3 cells under a header of 2"),
        ('id,score\na,"1\n', "line 2: broken CSV"),
        ('id,score\na,"1,234"\n', "line 2: the comma in '1,234' may mark decimals or thousands"),
        ("id,score\na,inf\n", "line 2: 'score' must be a finite number"),
    ],
)
def test_a_faulty_table_is_refused_with_its_line(table, text, cause):
    with pytest.raises(InputError, match=cause):
        [row.number("score") for row in table(text)[1]]
