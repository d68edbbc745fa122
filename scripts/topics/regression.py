import learnbayes as lb


def model_probabilities(*args):
    return lb.bayes_model_selection(*args).mod_prob["Prob"]


def log_marginals(*args):
    return lb.bayes_model_selection(*args).mod_prob["log.m"]
