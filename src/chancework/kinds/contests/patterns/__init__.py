"""The `patterns` kind: Penney's game, on any alphabet."""
