"""The `amidakuji` kind: a ladder lottery with given rungs, given landings or random rungs."""
