"""Pig for two. Roll to add to the stake, or hold to bank it. A 1 loses the stake and the turn."""


def start(play):
    return 0, 0, 0, 0


def turn(state, play, goal):
    mover, banked, rival, stake = state
    if play.choose(["roll", "hold"], opponent=mover == 1) == "hold":
        return 1 - mover, rival, banked + stake, 0
    face = play.roll(6)
    if face == 1:
        return 1 - mover, rival, banked, 0
    if banked + stake + face >= goal:
        return play.end("second" if mover else "first")
    return mover, banked, rival, stake + face
