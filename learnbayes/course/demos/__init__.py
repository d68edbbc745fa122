"""The worked examples. Every module here except `runner` is a script that students can copy."""
