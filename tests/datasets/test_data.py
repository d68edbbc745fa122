import pytest

import learnbayes as lb


@pytest.mark.parametrize("name", lb.data().index)
def test_the_catalogue_describes_every_column(name):
    entry, table = lb.data().loc[name], lb.data(name)
    assert list(entry["columns"]) == list(table)
    assert entry["rows"] == len(table)
    assert all([entry["description"], entry["source"], *entry["columns"].values()])


def test_each_call_gives_a_fresh_copy():
    spoiled = lb.data("darwin")
    spoiled.iloc[0, 0] = 0
    lb.data().loc["darwin", "columns"].clear()
    assert lb.data("darwin").iloc[0, 0] == -67
    assert "difference" in lb.data().loc["darwin", "columns"]


def test_an_underscore_stands_for_a_dot():
    assert lb.data("election_2008").equals(lb.data("election.2008"))


@pytest.mark.parametrize(
    ("slip", "meant"), [("cancer_mortality", "cancermortality"), ("DARWIN", "darwin")]
)
def test_an_unknown_name_gets_the_nearest(slip, meant):
    with pytest.raises(ValueError, match=f"got '{slip}'; the nearest are '{meant}'"):
        lb.data(slip)


def test_a_name_must_be_text():
    with pytest.raises(TypeError, match="name must be text"):
        lb.data(3)
