"""Races: one player moves along a track until a goal, and a turn is a step of an absorbing chain.

A jump carries a player on from the square where a move ends. `board` moves by dice, and `cards` by
cards. Several players do not interact, so their race follows from the length of one.
"""
