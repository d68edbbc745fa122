"""The comparisons with R can fail."""

import copy

import pytest
from capture import content, same

from oracle.records import REFERENCE_OUTPUTS, Record, reference_file


def first_case(topic, has):
    return copy.deepcopy(next(case for case in reference_file(topic)["cases"] if has(case)))


def nudge(container, key):
    container[key] *= 1 + 1e-8


@pytest.mark.parametrize(
    ("topic", "has", "spoil"),
    [
        ("priors", lambda c: c["fn"] == "beta.select", lambda c: nudge(c["expect"], 1)),
        ("priors", lambda c: c["fn"] == "beta.select", lambda c: c["expect"].append(1)),
        ("grids", lambda c: c["fn"] == "discint", lambda c: nudge(c["expect"], "prob")),
        ("grids", lambda c: "printed" in c, lambda c: c["printed"].insert(0, "")),
        (
            "grids",
            lambda c: c["fn"] == "discrete.bayes",
            lambda c: nudge(c["expect"]["prob"]["$index"], 0),
        ),
        ("multivariate", lambda c: "seed" in c, lambda c: nudge(c, "next_uniform")),
        ("multivariate", lambda c: "$size" in str(c), lambda c: nudge(c["expect"], "$checksum")),
    ],
)
def test_a_perturbed_record_is_rejected(topic, has, spoil):
    case = first_case(topic, has)
    Record(topic, case).check()
    spoil(case)
    assert not same(case, first_case(topic, has))
    with pytest.raises(AssertionError):
        Record(topic, case).check()


@pytest.mark.parametrize(("name", "factor"), [("cancermortality", 1 + 1e-8), ("fit", 1 + 1e-4)])
def test_a_perturbed_golden_file_is_stale(name, factor):
    path = REFERENCE_OUTPUTS / "pairs/overdispersion.golden.json"
    kept, fresh = content(path), content(path)
    assert same(kept, fresh)
    kept["variables"][name]["value"]["values"][1]["values"][0] *= factor
    assert not same(kept, fresh)
