"""Contests: games in which any two entrants can meet.

An entrant beats another if it wins against it more often than it loses, and the difference is its
margin. The relation need not be transitive: in a cycle each beats the next, and the last the first.
The margins are the payoffs of a symmetric zero-sum game, whose value is 0. An equilibrium strategy
is a mixed strategy, a distribution over the entrants, that no entrant beats.
"""
