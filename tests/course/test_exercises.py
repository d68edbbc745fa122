"""Each exercise accepts its solutions and refuses its likely mistakes, whatever came before."""

import re

import numpy as np
import pytest

import learnbayes as lb
from learnbayes.course.answer_key import KEY
from learnbayes.course.notebooks import LESSONS
from tests.course.solutions import SOLUTIONS, exercises

CELLS = {name: cell for lesson in LESSONS for name, cell in exercises(lesson).items()}
SIMULATED = [name for name in KEY if KEY[name].tolerance]
EXACT = [name for name in KEY if name not in SIMULATED]


def answers(exercise, seed=1):
    """The right answers and the wrong ones, knowing no names but those of the exercise's cell."""
    lb.set_seed(seed)
    given = {"lb": lb, "np": np}
    exec(CELLS[exercise].partition("answer = None")[0], given)

    def answer(code):
        *steps, last = code.splitlines()
        exec("\n".join(steps), names := dict(given))
        return eval(last, names)

    return [list(map(answer, attempts)) for attempts in SOLUTIONS[exercise]]


@pytest.fixture
def verdicts(capsys):
    def check(exercise, attempts):
        for attempt in attempts:
            lb.check_answer(exercise, attempt)
        return [line.partition(".")[0] for line in capsys.readouterr().out.splitlines()]

    return check


def test_every_exercise_has_an_answer_and_a_solution():
    assert list(CELLS) == list(KEY) == list(SOLUTIONS)


@pytest.mark.parametrize("exercise", KEY)
def test_solutions_are_right_and_likely_mistakes_are_not(exercise, verdicts):
    right, wrong = answers(exercise)
    assert verdicts(exercise, right) == ["Right"] * len(right)
    assert verdicts(exercise, wrong) == ["Not yet"] * len(wrong)


@pytest.mark.parametrize("exercise", SIMULATED)
def test_a_simulated_answer_is_far_from_changing_its_verdict(exercise):
    value, _, tolerance = KEY[exercise]
    right, wrong = answers(exercise, seed=2)
    assert max(abs(np.array(right) - value)) < 0.6 * tolerance
    assert min(abs(np.array(wrong) - value)) > 1.8 * tolerance


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.stem)
def test_a_lesson_shows_what_its_exercises_need(lesson):
    text = lesson.read_text("utf-8")
    for name in exercises(lesson):
        # Functions, fields and keywords: whatever follows a dot or comes before an equals sign.
        needed = re.findall(r"(?<=\.)[a-zA-Z]\w*|\w+=", SOLUTIONS[name].right[0])
        assert [word for word in needed if not re.search(rf"[`. ]{word}", text)] == []


@pytest.mark.parametrize("exercise", EXACT)
def test_three_digits_are_enough_and_every_number_counts(exercise, verdicts):
    value = lb.c(KEY[exercise].value)
    rounded = [[float(f"{x:.3g}") for x in value], value.round(3)]
    assert verdicts(exercise, rounded) == ["Right", "Right"]
    one_is_off = value * (1 + 0.15 * np.vstack([np.eye(value.size), -np.eye(value.size)]))
    assert set(verdicts(exercise, one_is_off)) == {"Not yet"}


def test_a_count_that_is_off_by_one_is_not_right(verdicts):
    assert verdicts("betabin-3", [649, 650, 651]) == ["Not yet", "Right", "Not yet"]


def test_too_few_digits_are_called_close(capsys):
    lb.check_answer("proportion-2", 0.92)
    assert capsys.readouterr().out.startswith("Not yet. That is close")


def test_an_answer_to_a_replaced_question_is_not_judged(verdicts):
    assert verdicts("placenta-1", [0.9928, 0.8905]) == ["Not checked"] * 2


def test_no_answer_is_not_attempted(verdicts):
    assert verdicts("proportion-2", [None, ...]) == ["Not attempted"] * 2


@pytest.mark.parametrize(
    "answer",
    ["half", len, [], [[1, 2], [3]], {"a": "b"}, float("nan"), float("inf"), 1j, 10**400, True],
    ids=lambda answer: type(answer).__name__,
)
def test_an_answer_of_any_type_gets_a_verdict(answer, capsys):
    lb.check_answer("proportion-2", answer)
    assert capsys.readouterr().out.startswith("Not yet.")


def test_an_unknown_exercise_lists_the_names():
    with pytest.raises(ValueError, match=r"no exercise 'proportion-9'.*proportion-1"):
        lb.check_answer("proportion-9", 1)
