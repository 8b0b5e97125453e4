"""The `chain` kind: any finite Markov chain, given by its transitions.

A table of transitions is a matrix or an edge list. `matrix` and `edges` each say how it would read
as theirs, and `layout` chooses between them. A heading names a column, and a label names a row.
"""
