"""Markov chains that are given outright or counted from data, and branching processes.

`game.ChainGame` is the base of the kinds that are a chain. It holds three analyses: the structure
of the graph, the long run, and the first passage to the targets. With no start, a fact is answered
if the structure makes it the same from every state.
"""
