"""Updates and predictions that have a closed form."""
