"""The published algorithms by which R turns 32-bit words into draws.

A draw equals R's only if every accept-or-reject decision does, so the constants keep the
rounding with which they were published.
"""
