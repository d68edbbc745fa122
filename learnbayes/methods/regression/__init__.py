"""Linear, probit and robust regression."""
