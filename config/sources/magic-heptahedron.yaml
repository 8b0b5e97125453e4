# Frozen: the game as we read it in Pegg's notebook.
kind: magic_graph
title: A magic heptahedron
credit: The sum is from Ed Pegg's notebook, and the solid and its labelling are ours
edges: [[1, 3], [1, 5], [1, 7], [2, 3], [2, 6], [2, 7], [3, 4], [4, 5], [4, 6], [3, 6], [3, 7], [5, 7]]
sum: 24
one_way: [1, 3]
