"""Generated loops give the same values, types, errors and stream with and without the decorator."""

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

import learnbayes as lb
from tests.compiling import generating
from tests.compiling.twins import BOTH, compare


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize(
    ("write", "cases"),
    [(generating.source_of_expressions, 6), (generating.source_of_statements, 3)],
)
def test_a_generated_loop_does_what_python_does(write, cases):
    compiled_cases = []

    # Each example is compiled, so the usual profile gets a few, and `deep` gets hundreds.
    # An example is only a seed, so shrinking a failure would take minutes and make it no simpler.
    @settings(
        max_examples=settings().max_examples // 10,
        suppress_health_check=[*HealthCheck],
        phases=[Phase.generate],
    )
    @given(st.randoms(use_true_random=True), st.sampled_from(BOTH))
    def run(chance, stream):
        text, parts = write(chance.choice, cases)
        function = generating.function_of(text)
        decorated = lb.compiled(function)
        for case in range(len(parts)):
            for stop in (2, 4):
                got = compare(function, case, stop, stream=stream, decorated=decorated)
            compiled_cases.append(got.batches > 0 and got.fallbacks == 0)

    run()
    assert sum(compiled_cases) >= len(compiled_cases) / 4
