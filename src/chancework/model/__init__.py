"""The one model that every analysis takes, and the changes that lead from a model to another.

A model is a Markov chain or a decision process, with its start, its outcomes, its counts and the
names of its states. One step is a turn. The first target that is reached gives the outcome.
"""
