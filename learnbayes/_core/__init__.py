"""What every other part of the package shares. It holds no statistics.

- Reading arguments: `arguments` and `domains`; `labels` for their names; `design` and `covariance`
  for the matrices of a model; `binding` for a user's function; `recycling`.
- What comes back: `named_array` (with `axis_names`) and `results`, which `printing` and `notebook`
  show.
- Writing a formula: `maths`, `quick_maths` and `logspace` have its functions, `elementwise` lets it
  take arrays, and `vectorising` makes it one of R's d, p or q functions.
- `batching` cuts up a long run, and `types` names the kinds of value.
"""
