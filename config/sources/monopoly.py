"""Where a Monopoly token rests after each roll, by the rules of Project Euler 84."""

GO, JAIL, GO_TO_JAIL = 0, 10, 30
CHEST, CHANCE = (2, 17, 33), (7, 22, 36)
RAILWAY, UTILITY = {7: 15, 22: 25, 36: 5}, {7: 12, 22: 28, 36: 12}


def start(play):
    return GO, 0


def turn(state, play, sides):
    square, doubles = state
    low, high = play.rolls(2, sides)
    doubles = doubles + 1 if low == high else 0
    square = (square + low + high) % 40
    if doubles == 3:
        square, doubles = JAIL, 0
    if square in CHANCE:
        named = [GO, JAIL, 11, 24, 39, 5]
        nearby = [RAILWAY[square], RAILWAY[square], UTILITY[square], square - 3]
        square = play.pick(named + nearby + [square] * 6)
    if square in CHEST:
        square = play.pick({GO: 1, JAIL: 1, square: 14})
    if square == GO_TO_JAIL:
        square = JAIL
    play.count(f"square/{square}")
    return square, doubles
