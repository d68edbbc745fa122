"""Generate loops from the constructs that compile, and from some just outside them.

Compiling takes a second, so one function holds several cases, and its argument picks one. Python
makes a loop's first and last passes, so a case acts only in those between.
"""

# ruff: noqa: E501  (the grammar)

import itertools
import linecache
import math
import re

import numpy as np
import pandas as pd
import scipy.special

import learnbayes as lb

# <N> is a number, <I> an integer, <B> a truth value, <V> a vector, <K> a vector of integers, <T> one
# of truth values, <M> a matrix, <E> any of these, and <S> a statement. The first list has the leaves.
GRAMMAR = {
    "N": (
        "x; x; z; z; w; i; k; 0.5; 2; 0; -1.5; flag; u; odd; L[1]; d['a']; 1e308; y[0]; counts[1]",
        """(<N> <op> <N>); (<N> <op> <N>); (<N> <op> <N>); (<I> <op> <N>); (<B> <op> <N>); (-<N>);
        (big * <I> * 1.0); ((big + big + <I>) % 7); abs(<N>); <ufunc>(<N>); math.<math>(<N>); float(<N>); min(<N>, <N>); max(<N>, <N>, <N>);
        (<N> if <B> else <N>); (<N> or <N>); (<N> and <N>); <V>[<I>]; <M>[<I>, <I>]; L[<I>];
        np.<summary>(<V>); np.<summary>(<M>); <V>.<summary>(); sum(<V>); max(<V>); (<V> @ <V>);
        sd(<V>); var(<V>); ifelse(<B>, <N>, <N>); np.maximum(<N>, <N>); helper(<N>, <N>);
        dnorm(<N>, <N>, <N>); pgamma(<N>, 2, log_p=True); dpois(<N>, <N>, log=True); lgamma(<N>);
        rnorm(1, <N>, <N>); runif(1, <N>, <N>); sample(<V>, 1); round(<N>, 1); named['b'];
        series.iloc[<I>]; sum([v * <N> for v in <V>]); (<N>, <N>)[<I>]; <V>.item(); np.median(<V>);
        dmnorm(<V>, <V>, S); rtruncated(1, <N>, np.inf, pnorm, qnorm, <N>); as_numeric(<N>)""",
    ),
    "I": (
        "i; k; 0; 1; -1; 2; counts[0]",
        """(<I> <op> <I>); (<I> * <I>); (<I> % 3); int(<N>); round(<N>); len(<V>); length(<E>);
        math.floor(<N>); np.sum(<K>); np.sum(<T>); which_max(<V>); np.argmin(<V>); as_integer(<N>);
        rbinom(1, <I>, 0.4); sample(<I>, 1); sample(3, 1, prob=<V>); np.prod(<K>); nrow(<M>)""",
    ),
    "B": (
        "flag; (i == 2); (x > 0); (y[0] > 0); True",
        """(<N> <compare> <N>); (<N> < <N> <= <N>); (not <N>); (<B> <logic> <B>); np.any(<T>);
        all(<T>); np.isnan(<N>); (<B> + <B>); (~<B>); bool(<V>); math.isfinite(<N>)""",
    ),
    "V": (
        "y; y; y; counts; named; series; table['p']; gaps; turned; one; mask; frozen; L; y[:0]",
        """(<V> <op> <V>); (<V> <op> <N>); (<N> <op> <V>); (<V> * <V>); (-<V>); <ufunc>(<V>);
        <V>[<slice>]; <V>[<T>]; <V>[<K>]; <M>[<I>]; <M>[:, <I>]; <M>[<K>, <I>]; (<M> @ <V>);
        c(<N>, <N>, <N>); c(<V>, <N>); c(<M>); c(a=<N>, b=<N>); [<N>, <N>, <N>]; np.array(<V>);
        np.array([<N>, <N>]); np.where(<T>, <V>, <N>); ifelse(<T>, <N>, <V>); np.cumsum(<V>);
        np.minimum(<V>, <N>); <V>.copy(); <V>.astype(int); <M>.ravel(); np.sum(<M>, axis=<axis>);
        seq(<N>, <I> % 9); seq(0, 2, <N>); seq(<N>, 1, length=<I> % 5);
        rep(<V>, 2); rep(<N>, <I> % 4); np.full(3, <N>); np.sort(<V>); np.array([<V>, <V>])[<I>];
        dnorm(<V>, <N>); pbinom(<V>, 4, 0.3); rnorm(3, <V>); rgamma(<I> % 5, 2, <N>); sample(<V>);
        sample(<V>, 4, True, <V>); solve(S, <V>); mvrnorm(1, <V>, S); np.diff(<V>); np.diag(<M>);
        np.delete(<V>, <I>); np.append(<V>, <N>); np.concatenate([<V>, <V>]); np.asarray(<V>);
        (<V> if <B> else <V>); <V>.values; crossprod(<M>, <V>); diag(<M>); as_integer(<V>);
        rtruncated(3, 0, np.inf, pnorm, qnorm, <V>); np.dot(<M>, <V>); helper(<V>, <N>)""",
    ),
    "K": (
        "counts; [0, 2]; np.arange(2)",
        "(<K> <op> <I>); (<K> - <K>); rpois(3, <N>); sample(3); which(<T>); (<T> * 1)",
    ),
    "T": (
        "mask; (y > 0); (series > 1)",
        "(<V> <compare> <N>); (<V> <compare> <V>); (<T> <logic> <T>); (~<T>); np.isfinite(<V>)",
    ),
    "M": (
        "A; A; S; labelled; column; A[:, :1]; table",
        """(<M> <op> <M>); (<M> <op> <V>); (<M> * <N>); <M>.T; t(<M>); t(<V>); (<M> @ <M>); <M>[<K>];
        <M>[<slice>, <slice>]; <V>[:, None]; np.outer(<V>, <V>); solve(<M>); chol(<M>); diag(<V>);
        matrix(<V>, 3, 1); matrix(<N>, 2, 3); <V>.reshape(-1, 1); np.linalg.inv(<M>); np.exp(<M>);
        rmnorm(2, <V>, <M>); rmt(1, <N>, S, 4); rdirichlet(2, <V>); dnorm(<M>, <N>); crossprod(<M>);
        mvrnorm(2, <V>, <M>); (<M> * 1).reshape(3, -1); np.delete(<M>, <I>, axis=<axis>);
        np.zeros((2, <I> % 4)); solve(<M>, <M>); <M>[:, <K>]; <M>.copy(); <M>.astype(int);
        np.linalg.solve(<M>, <M>); np.linalg.cholesky(<M>); np.where(<M> > 1, <M>, <N>)""",
    ),
    "E": ("<N>; <N>; <I>; <B>; <V>; <V>; <K>; <T>; <M>; np.array(<V>); np.array(<M>)", ""),
    "S": (
        """<vector>[<I>] = <N>; <vector>[<slice>] = <V>; <vector>[<T>] = <N>; <vector>[<K>] += <N>;
        <vector> <op>= <V>; <vector> <op>= <N>; <vector>[1:] += <vector>[:-1]; A[<I>, :] = <V>;
        A[:, <I>] <op>= <V>; A <op>= <M>; A -= <V>; L[<I>] = <N>; L.append(<N>); z <op>= <N>;
        z = <N>; k = <I>; x, z = z, <N>; y = <V>; y, alias = alias, y; x, z, w = <V>; bump(<vector>);
        z = np.sum((y + 1) * bump(y)); print(<E>); k += <B>; A[<I>, <I>] += <N>; named = <V>""",
        """<S>|<S>; if <B>:|><S>; if <B>:|><S>|else:|><S>; if <B>:|>continue|<S>; if <B>:|>break|<S>;
        for j in range(<I> % 4):|><S>|>z += j; for v in <V>[:3]:|>x = v|><S>;
        for j, (v, q) in enumerate(zip(y, <V>)):|>if v > q:|>>break|>z = q + j;
        turns = 0|while turns < 2:|>turns += 1|>w += turns|><S>""",
    ),
    "vector": ("y; y; alias; counts; mask; named; frozen; series", ""),
    "op": ("+; +; -; *; *; /; //; %; **", ""),
    "compare": ("<; <=; >; ==; !=", ""),
    "logic": ("&; |; and; or", ""),
    "ufunc": ("np.exp; np.log; np.sqrt; np.abs; np.floor; np.sign; np.square; special.expit", ""),
    "math": ("exp; log; sqrt; lgamma; ceil; isnan", ""),
    "summary": ("sum; sum; mean; max; min; prod; std; var; argmax; any", ""),
    "slice": ("1:; :2; ::-1; :; <I>:; :<I>", ""),
    "axis": ("0; 1; -1", ""),
}
CHOICES = {
    symbol: [[" ".join(x.split()) for x in part.split(";") if x.strip()] for part in parts]
    for symbol, parts in GRAMMAR.items()
}

START = """
def generated(case):
    x, z, w, k, u, flag, big = 0.75, 0, np.float64(-0.5), 2, 0.0, True, 2**52 + 1
    y, counts, one = np.array([1.5, -2.0, 0.25]), np.array([2, 0, 1]), np.array([3.0])
    mask, alias, L, d = y > 0, y[::-1], [1, 0.5, 2], {"a": 3}
    named, frozen = c(a=1, b=2, c=4), np.broadcast_to(2.0, 3)
    series, gaps = pd.Series([0.5, 2.0, 3.0]), pd.Series([1.0, np.nan, 2.0])
    turned, table = series[::-1], pd.DataFrame({"p": [1, 2, 3], "q": [0.5, 0.1, 4]})
    A, S = np.arange(9.0).reshape(3, 3) ** 2 - 3, np.diag([1.0, 2, 4]) + 0.5
    labelled, column = NamedArray(S, [*"abc"], [*"abc"]), matrix(y, 3, 1)
    i, odd = 1, 0
"""
VARIABLES = "x, z, w, k, y, counts, mask, alias, L, named, series, A"


def helper(a, b=1):
    if b > 1:
        return a * b
    for _ in range(2):
        a = a + b
    return a


def bump(x):
    x[0] += 1
    return 2


def expand(choose, symbol, depth):
    leaves, branches = CHOICES[symbol]
    text = choose(branches if branches and depth > 0 and choose([True] * 3 + [False]) else leaves)
    below = depth - bool(branches)
    if symbol != "S" or text in leaves:
        return re.sub(r"<(\w+)>", lambda found: expand(choose, found[1], below), text)
    lines = []
    for line in text.split("|"):
        code = line.lstrip(">")
        code = re.sub(r"<(\w+)>", lambda found: expand(choose, found[1], below), code)
        lines += ["    " * (len(line) - len(line.lstrip(">"))) + x for x in code.split("\n")]
    return "\n".join(lines)


def source_of_expressions(choose, cases):
    """Each result starts as what its expression gives, so that the loop can carry it."""
    expressions = [expand(choose, "E", choose([1, 1, 2, 3])) for _ in range(cases)]
    before = "".join(f"    r{j} = attempt(lambda: {x})\n" for j, x in enumerate(expressions))
    branches = [f"r{j} = {x}" for j, x in enumerate(expressions)]
    results = ", ".join(f"r{j}" for j in range(cases))
    return _source(before, branches, f"({results},)[case]"), expressions


def source_of_statements(choose, cases):
    statements = [expand(choose, "S", choose([1, 1, 2])) for _ in range(cases)]
    return _source("", statements, VARIABLES), statements


def _source(before, branches, result):
    text = START + before + "    for i in range(5):\n"
    text += "        odd = (0, np.nan, -0.0, np.inf, 0)[i]\n        u = i if i % 2 else i / 4\n"
    for j, branch in enumerate(branches):
        text += f"        if case == {j} and 0 < i < stop:\n"
        text += "".join(f"            {line}\n" for line in branch.split("\n"))
    return text.replace("(case)", "(case, stop)") + f"    return {result}\n"


def attempt(expression):
    try:
        value = expression()
    except Exception:
        return 0
    return value.copy() if isinstance(value, np.ndarray) else value


_numbers = itertools.count()


def function_of(text, **names):
    """The last function that a text defines, with a source that can be found."""
    file = f"<generated {next(_numbers)}>"
    linecache.cache[file] = len(text), None, text.splitlines(True), file
    scope = {name: getattr(lb, name) for name in lb.__all__} | {"__name__": "generated"}
    scope |= {"np": np, "pd": pd, "math": math, "special": scipy.special, **names}
    scope |= {"helper": helper, "bump": bump, "attempt": attempt}
    exec(compile(text, file, "exec"), scope)
    return scope[re.findall(r"^def (\w+)", text, re.MULTILINE)[-1]]
