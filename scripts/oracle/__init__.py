"""Run the cases of scripts/topics in real R, and replay what R recorded in Python."""
