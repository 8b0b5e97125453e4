"""The `text` kind: Markov's chain of letters, counted from a text."""
