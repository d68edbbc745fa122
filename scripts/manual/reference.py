"""The API reference, made from the docstrings and the catalogue of data sets."""

import inspect
import re
import textwrap

import learnbayes as lb
from learnbayes.public_names import HOMES
from learnbayes.rbase.graphics.options import Style

# The title of each page, and the packages whose public names it holds.
TOPICS = {
    "priors": ("Priors", ["methods.priors"]),
    "grids": ("Discrete Bayes", ["methods.grids"]),
    "conjugate": ("Conjugate updates", ["methods.conjugate"]),
    "bayes-factors": ("Bayes factors", ["methods.bayes_factors"]),
    "log-posteriors": ("Log posteriors", ["methods.logposteriors"]),
    "computing": ("Laplace and samplers", ["methods.approximation", "methods.sampling"]),
    "models": ("Bayesian models", ["methods.regression", "methods.hierarchical"]),
    "coda": ("Judging draws", ["diagnostics"]),
    "distributions": ("Distributions", ["rbase.distributions", "methods.multivariate"]),
    "random": ("Random draws", ["rbase.random"]),
    "base": ("Vectors and matrices", ["_core", "rbase.vectors", "rbase.expressions"]),
    "summaries": ("Summaries", ["rbase.summaries"]),
    "numerical": ("Special functions and optimising", ["rbase.special", "rbase.optim"]),
    "compiling": ("Compiling", ["compiling"]),
    "fits": ("lm and glm", ["rbase.models"]),
    "plots": ("Graphics", ["rbase.graphics"]),
    "labs": ("The course, labs and demos", ["course"]),
    "porting": ("Porting", ["porting"]),
    "data": ("Data sets", ["datasets"]),
}


def signature(name, function):
    """The call without its annotations."""
    parameters = inspect.signature(function).parameters.values()
    bare = [p.replace(annotation=p.empty) for p in parameters if p.name != "self"]
    text = re.sub(r"<(?:built-in )?function (\w+)[^>]*>", r"\1", f"{name}{inspect.Signature(bare)}")
    return "\n".join(textwrap.wrap(text, 88, subsequent_indent="    "))


def entries(body):
    """A numpydoc list of parameters or results as a Markdown list."""
    for head, rest in re.findall(r"^(\S.*)\n?((?: {4}.*\n?)*)", body, re.MULTILINE):
        name, _, kind = head.partition(" : ")
        meaning = " ".join(rest.split())
        yield f"- `{name}`{f' ({kind})' * bool(kind)}{f': {meaning}' * bool(meaning)}"


def markdown(thing):
    text, *sections = re.split(r"\n(\w[\w ]*)\n-{3,}\n", inspect.getdoc(thing).replace("``", "`"))
    parts = [text.strip()]
    for title, body in zip(sections[::2], sections[1::2], strict=True):
        if title == "Examples":
            parts.append(f"```pycon\n{body.replace('<BLANKLINE>', '').strip()}\n```")
        else:
            prose = title in ("Notes", "References")
            parts += [f"**{title}**", body.strip() if prose else "\n".join(entries(body))]
    return "\n\n".join(parts)


def describe(name, thing):
    if not inspect.isclass(thing):
        return f"## {name}\n\n```text\n{signature(name, thing)}\n```\n\n{markdown(thing)}\n"
    parts = [f"## {name}\n\n{markdown(thing)}\n"]
    if issubclass(thing, lb.Draws) and thing is not lb.Draws:
        parts.append("It has the methods of [`Draws`](coda.md#draws).\n")
    elif not issubclass(thing, lb.RStream):
        methods = {k: v for k, v in vars(thing).items() if inspect.isfunction(v) and k[0] != "_"}
        parts += [f"**`.{signature(k, v)}`**\n\n{markdown(v)}\n" for k, v in methods.items()]
    return "\n".join(parts)


def r_name(name):
    return name.rstrip("_").replace("_", ".")


def data_sets():
    yield "The sets come from Jim Albert's LearnBayes. Each source is the one that it credits.\n"
    for name, entry in lb.data().iterrows():
        columns = "".join(
            f"| `{column}` | {meaning} |\n" for column, meaning in entry["columns"].items()
        )
        yield f"## {name}\n\n{entry['description']} {entry['rows']} rows.\n"
        yield f"Source: {entry['source']}\n"
        yield f"| Column | Meaning |\n|---|---|\n{columns}"


def pages():
    """The text of each page, by its file name."""
    made = {}
    index = [
        "# API reference\n\nA name with dots in R has underscores here, and R's spelling works too."
        " Examples assume\n`from learnbayes import *`.\n\n| Topic | R's names |\n|---|---|"
    ]
    for file, (title, packages) in TOPICS.items():
        parts_of_package = tuple(f"learnbayes.{package}." for package in packages)
        things = {
            name: getattr(lb, name)
            for name, home in HOMES.items()
            if f"{home}.".startswith(parts_of_package)
        }
        names = sorted(things, key=lambda name: (inspect.isclass(things[name]), name.lower()))
        parts = [f"# {title}\n", *(describe(name, things[name]) for name in names)]
        functions = [name for name in names if not inspect.isclass(things[name])]
        links = [f"[`{r_name(name)}`]({file}.md#{name.lower()})" for name in functions]
        if file == "plots":
            parts.append(f"## Options of every plot\n\n{markdown(Style)}\n")
        if file == "data":
            parts += data_sets()
            links += [f"[`{n}`](data.md#{n.replace('.', '')})" for n in lb.data().index]
        made[f"{file}.md"] = "\n".join(parts)
        index.append(f"| [{title}]({file}.md) | {', '.join(links)} |")
    return made | {"index.md": "\n".join(index) + "\n"}
