"""A formula sees the variables of the place where it is written, as in R."""

import pytest

SCRIPT = """
from learnbayes import *
x, y = c(1, 2, 3), c(1, 2, 3)  # the slope is 1 here, and -5 with the function's own y
"""

SAVED_FROM_AN_EARLIER_CALL = [
    "def g(): return lm('y ~ x')\n    kept.append(g)\n    return kept[0]()",
    "g = lambda k: lm('y ~ x')\n    kept.append(g)\n    return sapply([1], kept[0])",
    "def g(): return lm('y ~ x')\n    kept.append(g)\n    g = kept[0]\n    return g()",
    "if not kept: kept.append(lambda: lm('y ~ x'))\n    g = kept[0]\n    return g()",
    "return (kept.append(lambda: lm('y ~ x')) or kept[0])()",
    "def g(): return lm('y ~ x')\n    old = kept[0] if kept else None\n    kept.append(g)\n"
    "    return old and (old or g)()",
    "def first(g): return (kept.append(g) or kept[0])()\n    return first(lambda: lm('y ~ x'))",
    "kept.append(lm('y ~ x') for _ in 'ab')\n    return next(kept[0])",
]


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
        *(
            f"kept = []\ndef h(y):\n    {body}\ndef f(y):\n    h(y)\n    return h(-y)"
            for body in SAVED_FROM_AN_EARLIER_CALL
        ),
        "def h(y, g=None): return g() if g else lambda: lm('y ~ x')\nf = lambda y: h(-y, h(y))",
    ],
)
def test_a_global_is_not_taken_for_a_variable_of_a_call_that_has_ended(source):
    with pytest.raises(ValueError, match="'y' may be a variable of an enclosing function"):
        run(source)()


def test_data_and_functions_serve_a_function_that_has_outlived_its_maker():
    source = "def make(y): return lambda: coef(lm('y ~ abs(x)', {'y': y, 'x': x}))[1]\n"
    assert run(source + "f = lambda y: make(y)()")() == pytest.approx(-5)


def test_a_saved_function_still_sees_the_globals_and_the_variables_that_it_mentions():
    body = "def g(): return y, coef(lm('y ~ x'))[1]\n    kept = [g]\n    return kept[0]()[1]"
    assert run(f"def f(y):\n    {body}")() == pytest.approx(-5)
