"""Pig alone. Roll to add to the stake, or hold to bank it. A 1 loses the stake and the round."""


def start(play):
    return 0, 0


def turn(state, play, goal):
    banked, stake = state
    if stake == 0:
        play.count("rounds")
    if play.choose(["hold", "roll"]) == "hold":
        return banked + stake, 0
    face = play.roll(6)
    if face == 1:
        return banked, 0
    return play.end() if banked + stake + face >= goal else (banked, stake + face)
