import pytest

from engine.storage.csv_files import writing_table

ROW = ['Forêt; "a", b', 1234567890123.0, -0.25, 1 / 3, float("nan")]


def written(tmp_path, row, **dialect):
    with writing_table(tmp_path / "table.csv", **dialect) as table:
        table.write(row)
    return (tmp_path / "table.csv").read_bytes().decode()


def test_both_dialects(tmp_path):
    assert written(tmp_path, ROW) == '"Forêt; ""a"", b",1234567890123,-0.25,0.3333333333,\r\n'
    assert (
        written(tmp_path, ROW, continental=True, marked=True)
        == '\ufeff"Forêt; ""a"", b";1234567890123;-0,25;0,3333333333;\r\n'
    )


def test_text_is_never_taken_for_a_formula(tmp_path):
    row = ["=1+1", "+a", "-a", "@a", "\ta", "a=b", -1]
    assert written(tmp_path, row) == "'=1+1,'+a,'-a,'@a,'\ta,a=b,-1\r\n"


def test_an_unfinished_table_does_not_replace_the_old_one(tmp_path):
    written(tmp_path, ["old"])
    with pytest.raises(KeyboardInterrupt), writing_table(tmp_path / "table.csv") as table:
        table.write(["new"])
        raise KeyboardInterrupt
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old\r\n"]
