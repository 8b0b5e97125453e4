"""The spectrum of a chain, and how fast it approaches its long run.

Each closed class is irreducible, and so has one stationary distribution π = πP. The Perron root of
a matrix with no negative entry is its largest eigenvalue in modulus, which is real. The mixing time
is the number of steps that brings every start within 1/4 of π in total variation. See Levin and
Peres, Markov Chains and Mixing Times (2017).
"""
