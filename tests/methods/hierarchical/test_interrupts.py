"""Ctrl-C stops a long run as a KeyboardInterrupt, compiled or not."""

import _thread
import threading

import numpy as np
import pytest

import learnbayes as lb

GPA = lb.data("iowagpa")
X = lb.cbind(1, np.linspace(-1, 1, 500))
Y = np.arange(500) % 2


@pytest.mark.parametrize("mode", ["never", "always"])
@pytest.mark.parametrize(
    "sampler",
    [
        lambda m: lb.hiergibbs(GPA, m),
        lambda m: lb.ordergibbs(GPA, m),
        lambda m: lb.bayes_probit(Y, X, m),
        lambda m: lb.robustt(X[:20, 1], 4, m),
    ],
    ids=["hiergibbs", "ordergibbs", "bayes_probit", "robustt"],
)
def test_ctrl_c(sampler, mode, monkeypatch):
    """Numba turns the interrupt into a SystemError if it is then returning a tuple of arrays."""

    def interrupted():
        threading.Timer(0.05, _thread.interrupt_main).start()
        for _ in range(100):
            sampler(100_000)

    monkeypatch.setenv("LEARNBAYES_COMPILE", mode)
    sampler(100)  # compile first: LLVM's callbacks can swallow an interrupt
    for _ in range(3):
        with pytest.raises(KeyboardInterrupt):
            interrupted()
