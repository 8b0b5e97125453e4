"""What dice boards and card boards have in common: jumps, and squares that cost turns."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from chancework.common.errors import InputError, Limit
from chancework.reading.fields import DistinctKeys, Whole, within

LOST_TURNS = Limit(100_000, "lost turns on all squares together")
LostTurns = Annotated[dict[Whole, Annotated[Whole, within(0)]], DistinctKeys]

Standing = tuple[int, int]
"""A player between turns: the square, and the turns still to be lost on it."""


def check_jumps(jumps: Mapping[int, int], goal: int, chained: bool | None, key: str) -> None:
    """Refuse a jump that leaves the track, or that meets another with no rule for that."""
    thing = key.removesuffix("s")
    for start, end in jumps.items():
        jump = f"the {thing} from {start} to {end}"
        if start == goal:
            raise InputError(f"{jump} starts on the goal, {goal}", keys=[key, start])
        if not 0 < start < goal or not 0 <= end <= goal:
            where = "board" if key == "jumps" else "track"
            cause = f"{jump} is off the {where}, whose last square is {goal}"
            raise InputError(cause, keys=[key, start])
        if end in jumps and chained is None:
            cause = f"the {thing} from {start} ends on {end}, where another starts"
            advice = "say whether it goes on, with `chain_jumps: true` or `false`"
            raise InputError(f"{cause}; {advice}", keys=[key, start])


def chained_landings(jumps: Mapping[int, int], key: str) -> dict[int, int]:
    """Where each jump comes to rest, if one that ends on another's start goes on."""
    rests: dict[int, int] = {}
    for square in jumps:
        path: dict[int, None] = {}
        while square in jumps and square not in rests:
            if square in path:
                circle = [*path][[*path].index(square) :]
                shown = " → ".join(map(str, [*circle[:100], *["…"] * (len(circle) > 100), square]))
                cause = f"the {key} through {square} go round in a circle: {shown}"
                raise InputError(cause, keys=[key, square])
            path[square], square = None, jumps[square]
        rests |= dict.fromkeys(path, rests.get(square, square))
    return rests


def check_lost_turns(lose_turns: Mapping[int, int], goal: int) -> None:
    """Refuse lost turns off the track, or too many."""
    for square in lose_turns:
        if not 0 <= square < goal:
            cause = f"lose_turns: {square} is not a square before the goal, {goal}"
            raise InputError(cause, keys=["lose_turns", square])
    check_key(LOST_TURNS, sum(lose_turns.values()), "lose_turns")


def where_players_rest(squares: Iterable[int], landings: Mapping[int, int]) -> list[int]:
    """Those of the squares that a jump does not always leave at once."""
    passed = landings.keys() - landings.values()
    return [square for square in squares if square not in passed]


def felt_losses(lose_turns: Mapping[int, int], landings: Mapping[int, int]) -> dict[int, int]:
    """The lost turns that a player can meet."""
    return {s: lose_turns[s] for s in where_players_rest(lose_turns, landings) if lose_turns[s]}


def check_key(limit: Limit, count: int, key: str) -> None:
    """Check a limit, so that the refusal names the line of this key."""
    try:
        limit.check(count)
    except InputError as error:
        error.keys = (key,)
        raise


def waits(lose_turns: Mapping[int, int]) -> list[Standing]:
    """The standings with turns still to lose, in the order of their states in the chain."""
    return [(s, left) for s in sorted(lose_turns) for left in range(1, lose_turns[s] + 1)]


def standings(goal: int, lose_turns: Mapping[int, int]) -> list[Standing]:
    """All standings, in the order of their states."""
    return [(square, 0) for square in range(goal + 1)] + waits(lose_turns)


def standing_name(standing: Standing) -> str:
    """The name of a state, such as "19 waits 2"."""
    square, left = standing
    return f"{square} waits {left}" if left else str(square)
