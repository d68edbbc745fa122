"""What R itself gives: vectors, distributions, random draws, graphics, summaries and fits."""
