from pig_die import SIDES


def start(play):
    return 0


def turn(total, play, hold=20):
    face = play.roll(SIDES)
    play.count("pips", face)
    if face == 1:
        return play.end(0)
    return play.end(total + face) if total + face >= hold else total + face
