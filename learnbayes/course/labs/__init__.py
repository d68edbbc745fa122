"""Two labs on how much a beta prior matters, for their own data or yours."""
