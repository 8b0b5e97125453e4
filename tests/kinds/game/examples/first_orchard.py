"""First Orchard, from its leaflet: pick four trees bare before the raven reaches the orchard."""

COLOURS = ["red", "green", "blue", "yellow"]


def start(play, fruits=4, path=5):
    return (fruits,) * 4, path


def turn(state, play):
    trees, raven = state
    left = dict(zip(COLOURS, trees, strict=True))
    face = play.pick([*COLOURS, "basket", "raven"])
    if face == "raven":
        return (trees, raven - 1) if raven > 1 else play.end("raven wins")
    if face == "basket":
        face = play.choose(colour for colour in COLOURS if left[colour])
    left[face] = max(left[face] - 1, 0)
    return (tuple(left.values()), raven) if any(left.values()) else play.end("we win")
