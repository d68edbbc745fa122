import os
import re
import subprocess
import sys

import matplotlib.pyplot as plt
import pytest

import learnbayes as lb
from learnbayes.course.demos.runner import NAMES, script

# The published figures, and R's for the rest. tests/labs has the labs' whole tables, and
# reference_outputs/labs.json has the simulated numbers.
PRINTED = {
    "home-runs": [
        "beta(7.26, 85.77)",
        "beta(45.26, 587.77)",
        "P(4 to 7 home runs in 85 more at-bats) = 0.5782394",
        "P(2 to 10 home runs in 85 more at-bats) = 0.9315848",
    ],
    "fast-food": ["6.091563e-01", "0.1045689"],
    "voters": ["P(44 <= M <= 74) = 0.9061118"],
    "exponential-rate": [
        "0.05 0.1 0.15 0.2",
        *("2.643537e-02", "4.353606e-01", "4.037620e-01", "1.153126e-01", "1.727192e-02"),
        *("1.719954e-03", "1.292256e-04", "7.900085e-06", "4.125920e-07", "1.903091e-08"),
        "one of 0.10, 0.15, 0.20) = 0.9544352",
    ],
    "sequential": ["odds: 2.20", "adds 0.31", "part -1.79", "parts: -0.43", "works) = 0.39"],
    "texting-prior": ["gamma(44.4, 4.4)", "P(5 <= y <= 15) = 0.89"],
    "texting-posterior": ["gamma(142.4, 11.4)", "P(310 to 450 ", "0.9427 exactly"],
    "brute-force": ["1000 draws"],
    "fire-calls": ["Calls next week"],
    "cauchy": ["Modes: 4.03 and 9.57"],
    "placenta": ["0.446 0.415 0.477", "0.482 0.472 0.491"],
    "betabin": ["150 of 751", "1 of 5", "information 0.000 -1.998 -0.890 0.000 3.000 48.000"],
}


@pytest.mark.parametrize("name", NAMES)
def test_a_demo_prints_its_results_and_labels_its_figures(name, capsys):
    lb.set_seed(1)
    script(name).main()
    printed = re.sub(" +", " ", capsys.readouterr().out)
    assert [text for text in PRINTED[name] if text not in printed] == []
    axes = [ax for number in plt.get_fignums() for ax in plt.figure(number).axes]
    assert axes
    assert all(ax.get_title() and ax.get_xlabel() and ax.get_ylabel() for ax in axes)


@pytest.mark.parametrize(
    ("content", "prob", "first", "last"), [(0.5, 0.575821, 4, 7), (0.9, 0.9301308, 2, 10)]
)
def test_the_published_home_run_intervals_with_their_typing_slip(content, prob, first, last):
    y = lb.seq(0, 85)
    interval = lb.discint(lb.cbind(y, lb.pbetap([45.66, 587.77], 85, y)), content)
    assert round(interval.prob, 7) == prob
    assert interval.set.tolist() == list(range(first, last + 1))


def test_the_callers_stream_figures_and_environment_are_as_they_were(tmp_path):
    lb.set_seed(5)
    expected = lb.runif(2)
    lb.set_seed(5)
    blank, last = plt.subplots()[1], plt.figure()
    plt.sca(blank)
    environment = dict(os.environ)
    paths = lb.demo("fire-calls", out=tmp_path)
    assert [path.name for path in paths] == ["fire-calls-1.png", "fire-calls-2.png"]
    assert (lb.runif(2) == expected).all()
    assert plt.get_fignums() == [blank.figure.number, last.number]
    assert plt.gca() is blank
    assert not blank.has_data()
    assert dict(os.environ) == environment


def test_a_backend_that_turns_plotting_on_as_it_loads_stays_on(tmp_path):
    (tmp_path / "like_a_notebook.py").write_text(
        "import matplotlib\n"
        "from matplotlib.backends.backend_agg import FigureCanvas\n"
        "matplotlib.interactive(True)\n"
    )
    code = (
        "import sys, matplotlib, learnbayes; sys.path.append(sys.argv[1]);"
        "learnbayes.demo('cauchy', out=sys.argv[1]); assert matplotlib.is_interactive()"
    )
    environment = os.environ | {"MPLBACKEND": "module://like_a_notebook"}
    subprocess.run([sys.executable, "-c", code, tmp_path], env=environment, check=True)


def test_the_printed_seed_repeats_a_run_on_rs_stream(tmp_path, capsys):
    lb.demo("brute-force", out=tmp_path)
    printed = capsys.readouterr().out
    lb.set_seed(int(re.search(r"seed was (\d+)", printed)[1]))
    script("brute-force").main()
    assert capsys.readouterr().out in printed


def test_only_our_own_figures_are_overwritten(tmp_path):
    theirs = tmp_path / "cauchy-1.png"
    plt.figure().savefig(theirs)
    content = theirs.read_bytes()
    (ours,) = lb.demo("cauchy", out=tmp_path)
    assert lb.demo("cauchy", out=tmp_path) == [ours]
    assert theirs.read_bytes() == content
    assert set(tmp_path.iterdir()) == {theirs, ours}


@pytest.mark.parametrize(
    ("names", "seed", "message"),
    [
        (["cauchy", "homeruns"], 1, "no demo 'homeruns'.*home-runs.*betabin"),
        (["cauchy"], 2**31, "seed"),
    ],
)
def test_a_bad_request_runs_nothing(names, seed, message, tmp_path):
    with pytest.raises(ValueError, match=message):
        lb.demo(*names, out=tmp_path / "new", seed=seed)
    assert not (tmp_path / "new").exists()


def test_the_callers_par_and_the_demos_stay_apart(tmp_path):
    lb.par(mfrow=(2, 2))
    first = lb.plot([1, 2])
    assert len(lb.demo("home-runs", "fast-food", "fire-calls", out=tmp_path)) == 2 + 1 + 2
    second = lb.plot([2, 1])
    assert second.figure is first.figure
    assert second.get_subplotspec().get_geometry() == (2, 2, 1, 1)
