"""Files as people save them. What R reads from well-formed ones is in the reference outputs."""

import pytest

import learnbayes as lb


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("g,y\r\nZoë,1.5\r\n".encode("utf-8-sig"), {}),
        ("g,y\nZoë,1.5".encode("latin1"), {"fileEncoding": "latin1"}),
        ("g,y\nZoë,1.5".encode("utf-16"), {"fileEncoding": "UTF-16"}),
        ("\ng , y\n\nZoë, 1.5 \n\n".encode(), {}),
    ],
)
def test_the_form_of_a_file_does_not_matter(tmp_path, content, options):
    (file := tmp_path / "study.csv").write_bytes(content)
    assert lb.read_csv(file, **options).to_dict("list") == {"g": ["Zoë"], "y": [1.5]}


def test_an_open_file_is_read_once(tmp_path):
    (file := tmp_path / "study.txt").write_text("1 2\n3 4")
    with file.open() as opened:
        assert lb.read_table(opened).to_dict("list") == {"V1": [1, 3], "V2": [2, 4]}


def test_another_encoding_is_named(tmp_path):
    (file := tmp_path / "study.csv").write_bytes("g\nZoë\n".encode("latin1"))
    with pytest.raises(ValueError, match="fileEncoding"):
        lb.read_csv(file)


@pytest.mark.parametrize(
    ("read", "text", "cause"),
    [
        (lb.read_csv, "y;n\n1,5;2", "sep=';'"),
        (lb.read_csv, "y\tn\n1\t2", r"sep='\\t'"),
        (lb.read_table, "y,n\n1,2", "sep=','"),
        (lb.read_csv, "My study\ny,n,g\n1,2,a", "skip"),
        (lb.read_csv, "y,n\n1,2\n3,4,5", "line 3"),
        (lb.read_csv, "y,n\n1,2,\n3,4,", "ends in ','"),
        (lb.read_csv, "y,n\na,1,2\na,3,4", "two rows would be named 'a'"),
        (lb.read_csv, "", "No columns to parse"),
        (lb.read_csv, "y n\n1 2\n3 4", "separated by spaces"),
        (lb.read_csv, "y,n\n1,2,9\n3,4\n6,7", "fewer cells than row 1"),
        (lambda text: lb.read_csv(text=text, colClasses="integer"), "y\n1\n2.5", "holds '2.5'"),
        (lambda text: lb.read_csv(text=text, colClasses="logical"), "y\n1\n2", "holds '1'"),
        (lb.read_table, "1 2\n3", "row 2 has fewer than 2 cells"),
        (lb.read_table, "1 'New York'\n2 'Los Angeles'", "give quote="),
    ],
)
def test_a_file_that_would_be_misread_is_refused(read, text, cause):
    with pytest.raises(ValueError, match=cause):
        read(text=text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("y,n\n1,2\nn/a,4\n5,6", "row 2 holds 'n/a'"),
        ('y,n\n"1,5",2\n"2,5",4', "dec"),
        ("My study\ny,n\n1,2\n3,4", "skip"),
        ('"","y"\n"1",3\n"2",4', "row_names=1"),
        ("1,2\n3,4", "header=False"),
        ("y,g\n1, a\n2,a", "strip_white"),
        ("y,n\n1,2\n,\n3,4", "row 2 has only empty cells"),
        ("g,n\na,2\nb,4\nTotal,6", "nrows=2"),
    ],
)
def test_what_r_reads_in_silence_but_was_hardly_meant_gets_a_warning(text, cause):
    with pytest.warns(UserWarning, match=cause):
        lb.read_csv(text=text)


def test_numbers_keep_every_digit():
    text = "y\n0.000123456789012345\n0.30000000000000004"
    assert lb.read_csv(text=text)["y"].tolist() == [0.000123456789012345, 0.1 + 0.2]


def test_columns_with_one_name_are_all_read():
    assert lb.read_csv(text="y,,\n1,2,3", check_names=False).to_numpy().tolist() == [[1, 2, 3]]


def test_an_empty_line_can_be_kept_as_a_missing_value():
    assert lb.read_csv(text="y\n1\n\n3")["y"].tolist() == [1, 3]
    kept = lb.read_csv(text="y\n1\n\n3", blank_lines_skip=False)["y"]
    assert kept.isna().tolist() == [False, True, False]
