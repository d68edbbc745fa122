"""A formula sees the variables of the place where it is written, as in R."""

import pytest

SCRIPT = """
from learnbayes import *
x, y = c(1, 2, 3), c(1, 2, 3)  # the slope is 1 here, and -5 with the function's own y
"""


def run(source):
    names = {}
    exec(SCRIPT + source, names)
    return lambda: names["f"](-5 * names["y"])


@pytest.mark.parametrize(
    "body",
    [
        "return sapply([1], lambda k: coef(lm('y ~ x'))[1])[0]",
        "return replicate(\n        2,\n        lambda: coef(lm('y ~ x'))[1],\n    )[0]",
        "return [coef(lm('y ~ x'))[1] for _ in range(2)][0]",
        "return sum(coef(lm('y ~ x'))[1] for _ in range(1))",
        "return {k: [coef(glm('y ~ x'))[1] for _ in 'a'] for k in 'a'}['a'][0]",
        "def g(): return coef(lm('y ~ x'))[1]\n    return g()",
        "g = lambda k: (lambda: coef(lm('y ~ x'))[1])()\n    return sapply([1], g)[0]",
        "return (lambda: model_matrix('~ y')[0, 1])()",
        "return (lambda: subset(data_frame(v=c(1, -5, 0)), 'v == max(y)')['v'][0])()",
    ],
)
def test_an_inner_function_sees_the_enclosing_one(body):
    assert run(f"def f(y):\n    {body}")() == pytest.approx(-5)


def test_a_helper_does_not_see_the_function_that_calls_it():
    source = "def g(): return coef(lm('y ~ x'))[1]\ndef f(y): return g()"
    assert run(source)() == pytest.approx(1)


@pytest.mark.parametrize(
    "source",
    [
        "def make(y): return lambda: lm('y ~ x')\nf = lambda y: make(y)()",
        "def h(y, g=None): return g() if g else lambda: lm('y ~ x')\nf = lambda y: h(-y, h(y))",
    ],
)
def test_a_global_is_not_taken_for_a_variable_of_a_call_that_has_ended(source):
    with pytest.raises(ValueError, match="'y' could be a global variable"):
        run(source)()


def test_data_and_functions_serve_a_function_that_has_outlived_its_maker():
    source = "def make(y): return lambda: coef(lm('y ~ abs(x)', {'y': y, 'x': x}))[1]\n"
    assert run(source + "f = lambda y: make(y)()")() == pytest.approx(-5)
