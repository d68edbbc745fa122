"""The calls that R gets wrong, as captured, to hold against independent right values."""

import pytest

from oracle.agreement import assert_agrees
from oracle.records import Record, reference_file


def fault(topic, label):
    """The captured call. Its `fields` have R's wrong "expect", or its "error"."""
    (fields,) = (f for f in reference_file(topic)["faults"] if f["label"] == label)
    return Record(topic, fields)


def assert_repaired(topic, label, right, rtol=1e-9, atol=0.0):
    """We give `right` (numbers, or a dict of the fields to check), and R does not."""
    record = fault(topic, label)
    assert_agrees(record.replay(), right, rtol, atol)
    if "error" not in record.fields:
        with pytest.raises(AssertionError):
            assert_agrees(record.decode(record.fields["expect"]), right, rtol, atol)


def assert_refused(topic, label, message):
    """We raise an error that matches `message`."""
    with pytest.raises((ValueError, TypeError), match=message):
        fault(topic, label).replay()
