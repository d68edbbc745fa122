"""R's own spelling of the names with dots, such as ``lb.beta.select``.

Each word but the last is a class that only holds names, so editors and type checkers follow them.
"""

# ruff: noqa: D101, D106

import functools

from learnbayes import figures
from learnbayes.bayes_factors import mnormt_onesided, mnormt_twosided
from learnbayes.conjugate import binomial_beta_mix, normal_normal_mix, poisson_gamma_mix
from learnbayes.grids import discrete_bayes, plot_bayes, plot_bayes2, print_bayes, summary_bayes
from learnbayes.logposteriors import bradley_terry_post, reg_gprior_post
from learnbayes.models import (
    bayes_influence,
    bayes_model_selection,
    bayes_probit,
    bprobit_probs,
    careertraj_setup,
)
from learnbayes.priors import beta_select, normal_select, prior_two_parameters
from learnbayes.random import set_seed


class bayes:
    influence = bayes_influence
    probit = bayes_probit

    class model:
        selection = bayes_model_selection


class beta:
    select = beta_select


class binomial:
    class beta:
        mix = binomial_beta_mix


class bprobit:
    probs = bprobit_probs


class bradley:
    class terry:
        post = bradley_terry_post


class careertraj:
    setup = careertraj_setup


class discrete:
    bayes = discrete_bayes


class mnormt:
    onesided = mnormt_onesided
    twosided = mnormt_twosided


class normal:
    select = normal_select

    class normal:
        mix = normal_normal_mix


class poisson:
    class gamma:
        mix = poisson_gamma_mix


class print:
    bayes = print_bayes


class prior:
    class two:
        parameters = prior_two_parameters


class reg:
    class gprior:
        post = reg_gprior_post


class set:
    seed = set_seed


# These two words are functions as well.


class _Plot:
    __call__ = staticmethod(figures.plot)
    bayes = staticmethod(plot_bayes)
    bayes2 = staticmethod(plot_bayes2)


class _Summary:
    __call__ = staticmethod(figures.summary)
    bayes = staticmethod(summary_bayes)


plot, summary = _Plot(), _Summary()
functools.update_wrapper(plot, figures.plot)
functools.update_wrapper(summary, figures.summary)
