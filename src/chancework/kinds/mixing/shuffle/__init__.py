"""The `shuffle` kind: perfect shuffles, the riffle, and a sloppy riffle between the two."""
