"""The `dilemma` kind: the repeated prisoner's dilemma among memory-one strategies."""
