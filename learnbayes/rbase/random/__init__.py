"""Random draws: R's after `set_seed`, and otherwise NumPy's.

A call such as ``rgamma(n, 3)`` goes down through these layers:

1. The r function has a formula for one draw, in terms of a standard draw such as ``next_gamma``.
2. `variate` checks the arguments, and runs the formula once, for one draw or for an array of n.
3. The stream, which `streams` chooses, makes the standard draws: one in `single_draws`, and n in
   `array_draws`. They come from NumPy's generator, or else from R's `algorithms`.

R's algorithms decide one draw at a time, which plain Python does slowly. `repeating`,
`every_offset` and the methods of `RStream` make the very same draws more quickly. Read those last.
"""
