"""Stochastic processes, and the limit laws and inequalities that hold for them.

The law of a random variable is its distribution. Where a kind simulates, the estimate is seeded,
has a 95% confidence interval, and stands beside the value that is computed from the law.
"""
