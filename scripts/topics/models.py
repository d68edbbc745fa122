"""The Python twins of the helpers in models.R."""

import learnbayes as lb

design_of = lb.model_matrix


def summary_of(fit):
    return fit.summary()


def draws_from(fit, m):
    return lb.blinreg(fit.y, fit.x, m)


def lm_coef(formula, data):
    return lb.lm(formula, data).coefficients


def glm_coef(formula, family, data):
    return lb.glm(formula, family, data).coefficients
