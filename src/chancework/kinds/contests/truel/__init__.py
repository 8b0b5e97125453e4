"""The `truel` kind: three players who fire in turn until one is left."""
