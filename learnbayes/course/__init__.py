"""The labs and the worked examples."""
