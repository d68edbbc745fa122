"""Replay every record that the capture script took from R."""

import pytest

from oracle.live import TOPICS
from oracle.records import Record, reference_file

RECORDS = [
    pytest.param(Record(topic, case), id=f"{topic}-{case['fn']}-{i}")
    for topic in TOPICS
    for i, case in enumerate(reference_file(topic)["cases"])
]


@pytest.mark.parametrize("record", RECORDS)
def test_we_give_what_r_gives(record):
    record.check()


@pytest.mark.parametrize("topic", TOPICS)
def test_file_is_whole_and_from_the_right_r(topic):
    document = reference_file(topic)
    assert document["case_count"] == len(document["cases"]) > 0
    assert document["r_version"].startswith("4.5.")
    assert document["learnbayes_version"] == "2.15.2"
