# Frozen: the game as we read it in Pegg's notebook.
kind: magic_graph
title: The magic octahedron
credit: The sum is from Ed Pegg's notebook, and the labelling is ours
edges: [[1, 2], [1, 3], [1, 4], [1, 5], [2, 3], [2, 4], [2, 6], [3, 5], [3, 6], [4, 5], [4, 6], [5, 6]]
sum: 26
one_way: [1, 3]
