"""The `voter` kind: the voter model on a torus."""
