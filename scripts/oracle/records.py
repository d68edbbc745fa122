"""Make in Python the call that a record from R describes."""

import importlib
import importlib.util
import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

import learnbayes as lb
from learnbayes.testing.values import python_name
from oracle.agreement import assert_agrees, spell_out

REFERENCE_OUTPUTS = Path(__file__).resolve().parents[2] / "reference_outputs"


@cache
def reference_file(topic):
    return json.loads((REFERENCE_OUTPUTS / f"{topic}.json").read_text(encoding="utf-8"))


@dataclass
class Record:
    topic: str
    fields: dict

    @property
    def function(self):
        return self._find(self.fields["fn"])

    def arguments(self):
        args = [self.decode(arg) for arg in self.fields["args"]]
        named = self.fields.get("kwargs", {})
        return args, {python_name(key): self.decode(value) for key, value in named.items()}

    def replay(self, arguments=None):
        args, kwargs = arguments or self.arguments()
        if "seed" in self.fields:
            lb.set_seed(self.fields["seed"])
        return self.function(*args, **kwargs)

    def check(self, arguments=None):
        """Raise AssertionError unless we give R's result, text and position in the stream."""
        fields = self.fields
        got = self.replay(arguments)
        assert_agrees(got, fields["expect"], fields.get("rtol", 1e-9), fields.get("atol", 0))
        if "next_uniform" in fields:
            assert_agrees(lb.runif(1), fields["next_uniform"], 0, 0, "the next uniform")
        if "printed" in fields:
            ours, theirs = _trimmed(str(got).splitlines()), _trimmed(fields["printed"])
            assert ours == theirs, f"we print\n{ours}\nbut R prints\n{theirs}"

    def _find(self, r_name):
        """A function of ours, or the Python twin of a function that the topic defines in R."""
        twins = f"topics.{self.topic}"
        module = importlib.import_module(twins) if importlib.util.find_spec(twins) else None
        name = python_name(r_name)
        return getattr(module if hasattr(module, name) else lb, name)

    def decode(self, value):
        match value:
            case list():
                return np.array(spell_out(value))
            case {"$fn": name}:
                return self._find(name)
            case {"$data": name}:
                return lb.data(name)
            case {"$call": call}:
                return Record(self.topic, call).replay()
            case {"$list": items}:
                return [self.decode(item) for item in items]
            case {"$series": values, "$index": index}:
                return pd.Series(spell_out(values), index)
            case {"$frame": rows, "$columns": columns}:
                return pd.DataFrame(spell_out(rows), value.get("$index"), columns)
            case dict():
                return {key: self.decode(item) for key, item in value.items()}
        return spell_out(value)


def _trimmed(lines):
    return "\n".join(line.rstrip() for line in lines).rstrip()
