"""What every other part shares: arguments, results, stable arithmetic and compilation."""
