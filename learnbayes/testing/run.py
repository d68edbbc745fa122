"""What a run of the Python script showed and left. It passes between processes as a pickle."""

from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from learnbayes._core.types import Array
from learnbayes.rbase.random.r_stream import RStream
from learnbayes.testing.golden import Position
from learnbayes.testing.values import Value


class Place(NamedTuple):
    """Where a call stands in the script."""

    line: int
    column: int


#: The script's calls that led to a call of ours, from the outermost inwards.
Calls: TypeAlias = tuple[Place, ...]


class Rounded(NamedTuple):
    """A value that the script rounded in order to print it, and the value before that."""

    value: Value
    unrounded: Value


#: Part of what one call printed. Single numbers and truth values are common, and stay as they are.
Content: TypeAlias = str | bool | float | Rounded | Value


class Output(NamedTuple):
    """What one call printed."""

    calls: Calls
    contents: list[Content]
    formatted: list[float]  # the numbers that were made into its text, in full


@dataclass(frozen=True)
class Drawing:
    """The numbers given to a plotting call."""

    calls: Calls
    kind: str
    numbers: dict[str, Array]
    is_matplotlib: bool = False  # and so it may lack numbers that R's call has


@dataclass(frozen=True)
class Statement:
    """The variables that a statement assigned, and the default stream after it if that is R's."""

    line: int
    variables: set[str]
    stream: RStream | None
    position: Position | None


@dataclass
class Run:
    """What a script showed and left, and the statements that led there."""

    variables: dict[str, Value] = field(default_factory=dict)
    outputs: list[Output] = field(default_factory=list)
    drawings: list[Drawing] = field(default_factory=list)
    statements: list[Statement] = field(default_factory=list)
    #: Where the streams that the script holds in variables stand at the end.
    own_positions: list[Position] = field(default_factory=list)
    #: For a variable that shares its memory with another, the other's name.
    aliases: dict[str, str] = field(default_factory=dict)
    #: The lines at which laplace went on from where R's search stops.
    laplace_went_on: list[int] = field(default_factory=list)
    error: str = ""
