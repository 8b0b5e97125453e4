"""The `chain` kind: any finite Markov chain, given by its transitions."""
