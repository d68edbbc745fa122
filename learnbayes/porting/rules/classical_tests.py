"""The classical tests that learnbayes lacks, as SciPy's."""

import math

from learnbayes.porting.python_code import Code, Untranslatable, call, dict_of, py
from learnbayes.porting.r_tree import Node
from learnbayes.porting.shapes import flat
from learnbayes.porting.translator import Translator, rule

_TESTS = {
    "ks.test": "stats.ks_2samp",
    "shapiro.test": "stats.shapiro",
    "cor.test": "stats.pearsonr",
}


@rule(*_TESTS, "fisher.test")
def classical_test(cx: Translator, node: Node, *samples: Node) -> Code:
    """These tests are SciPy's, for their p-value, and for the statistic where R has the same."""
    count = 1 if node.calls("shapiro.test", "fisher.test") else 2
    if len(samples) != count or any(
        s.keyword or not s.kind.numeric or s.kind.missing for s in samples
    ):
        raise Untranslatable(
            f"only {node.name} of plain numbers, without options, has a counterpart"
        )
    if not cx.is_subscripted(node) and not node.calls("ks.test", "shapiro.test"):
        raise Untranslatable(f"SciPy has the p-value of {node.name}, but not all that R reports")
    values = [cx.value(s) if node.name == "fisher.test" else flat(cx, s) for s in samples]
    is_large = (
        node.name == "ks.test" and math.prod(max(s.kind.lengths, default=0) for s in samples) >= 1e4
    )
    if is_large:
        values = [cx.in_variable(sample, "sample") for sample in values]
    test = call(_TESTS.get(node.name, "stats.fisher_exact"), values)
    test = test if cx.is_subscripted(node) and not is_large else cx.in_variable(test, "test")
    p_value = py("{}.pvalue", test)
    if is_large:  # from 10,000 pairs on, R takes the limiting distribution
        pairs = cx.in_variable(py("len({}) * len({})", *values), "pairs")
        scaled = py("{}.statistic * np.sqrt({} / (len({}) + len({})))", test, pairs, *values)
        p_value = py("{} if {} < 10000 else special.kolmogorov({})", p_value, pairs, scaled)
    other = {"cor.test": "estimate", "fisher.test": ""}.get(node.name, "statistic")
    return dict_of([(other, py("{}.statistic", test)), ("p.value", p_value)])
