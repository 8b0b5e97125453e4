# Frozen: the game as we read it in Pegg's notebook.
kind: shuffle
title: The riffle
credit: The model is Gilbert, Shannon and Reeds's, and the formula Bayer and Diaconis's
cards: 52
method: riffle
