"""The page of worked examples, made by running the demos."""

import inspect
import textwrap

import learnbayes as lb
from learnbayes.course.demos.runner import NAMES, script
from manual.running import printed_by

INTRODUCTION = """\
# Worked examples

Ten examples from a course taught with LearnBayes, and two labs from a 2002 course on Bayesian
methods. The labs' own scripts were not found, so `placenta` and `betabin` are reconstructions from
their slides.

| To | Use |
|---|---|
| run all twelve | `learnbayes demo`, or `python -m learnbayes demo` |
| run some | `learnbayes demo home-runs voters` |
| list them | `learnbayes demo --list` |
| choose the folder for the figures | `--out DIR`; the default is `learnbayes-figures` |
| repeat R's draws | `--seed N`; each example starts from `set.seed(N)` |
| do the same in a notebook | `lb.demo("home-runs", seed=1)` |

A demo overwrites no file but its own earlier figures. The output below is that of `--seed 1`. The
scripts use the usual `lb` and `np`; whole files are in `learnbayes/course/demos/`.
"""


def source(module):
    """The script without its imports, with the body of `main` at the top level."""
    text = inspect.getsource(module)
    before = text[text.index("import learnbayes as lb\n") :].split("\n", 1)[1].split("def main")[0]
    body = inspect.getsource(module.main).split('"""', 2)[2]
    return f"{before.strip()}\n\n\n{textwrap.dedent(body).strip()}".strip()


def page(figures):
    """The page's text. The demos write their figures into the folder `figures`."""
    parts = [INTRODUCTION]
    for name in NAMES:
        module, paths = script(name), []
        printed = printed_by(lambda n=name, p=paths: p.extend(lb.demo(n, out=figures, seed=1)))
        results = printed.split("\n", 1)[1].split("\nFigure: ")[0]
        parts += [
            f"## {name}\n\n{module.__doc__} {inspect.getdoc(module.main)}\n",
            f"```python\n{source(module)}\n```\n\n```text\n{results}\n```\n",
            *(f"![Figure {i} of {name}](figures/{path.name})\n" for i, path in enumerate(paths, 1)),
        ]
    return "\n".join(parts)
