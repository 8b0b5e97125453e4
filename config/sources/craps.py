"""The pass line: 7 or 11 wins, 2, 3 or 12 loses, and another total must recur before a 7."""


def start(play):
    return None


def turn(point, play):
    total = sum(play.rolls(2, 6))
    if point is None:
        if total in (7, 11):
            return play.end("win")
        return play.end("lose") if total in (2, 3, 12) else total
    if total == point:
        return play.end("win")
    return play.end("lose") if total == 7 else point
