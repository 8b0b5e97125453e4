"""The `magic_graph` kind: a walk whose edge labels add up to the same sum at every vertex."""
