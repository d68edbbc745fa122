"""The published algorithms by which R turns uniforms into draws, each written for one draw.

A draw equals R's only if every accept-or-reject decision does, so the constants keep the
rounding with which they were published. Long runs put arrays through the same code (see
`elementwise`), so write ``x = x + y``, never ``x += y``, for a value that depends on a draw.

A rejection method is written as one trial, which gives its proposal, or NaN if that is rejected.
"""
