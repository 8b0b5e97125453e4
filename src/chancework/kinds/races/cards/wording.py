"""The rules of a card board in words."""

from collections.abc import Iterator

from chancework.exhibits.style import counted
from chancework.kinds.races.cards.rules import CardRules
from chancework.kinds.races.legend import Rule

_PILES = {1: "single", 2: "double", 0: "card"}
_MOVES = {
    1: "A single card takes you to the next space of its colour.",
    2: "A double card takes you to the second space of its colour ahead.",
    0: "A picture card takes you to its own space, even if that is behind you.",
}
_FINISHES = {
    "exact": Rule(
        "a card that leads past the goal is not played",
        "If there are too few spaces of your card's colour ahead, stay where you are.",
    ),
    "overshoot": Rule(
        "a card that leads past the goal wins",
        "If there are too few spaces of your card's colour ahead, you go to the goal and win.",
    ),
}
_CHAINS = {
    True: Rule(
        "a shortcut that ends on another goes on",
        "If the arrow ends on a space with another dot, follow that one too.",
    ),
    False: Rule(
        "one shortcut a move at most", "If the arrow ends on a space with another dot, stop there."
    ),
}


def cards_by_name(rules: CardRules) -> dict[str, str]:
    """The deck's cards of each colour or picture, such as "8 singles, 2 doubles"."""
    piles: dict[str, list[str]] = {}
    for card in rules.cards:
        piles.setdefault(card.name, []).append(counted(card.copies, _PILES[card.ahead]))
    return {name: ", ".join(counts) for name, counts in piles.items()}


def rules_in_words(rules: CardRules) -> Iterator[Rule]:
    """In the order in which a player needs them. A rule that never applies is left out."""
    deck = counted(rules.deck_size, "card")
    yield Rule(
        f"A deck of {deck}",
        f"Make the {deck} listed above. Put your counters on the start. "
        "The first to reach the goal wins.",
    )
    yield Rule("", "On your turn, draw a card and move. Then shuffle it back into the deck.")
    piles = {card.ahead for card in rules.cards}
    yield from (Rule("", move) for ahead, move in _MOVES.items() if ahead in piles)
    if rules.shortcuts:
        yield Rule("", "If you land on a space with a black dot, follow its arrow.")
    if rules.shortcuts.keys() & rules.shortcuts.values():
        yield _CHAINS[bool(rules.chain_jumps)]
    if rules.resting(rules.sticky):
        yield Rule(
            "a sticky space is left only by a card of its colour",
            "A space with a thick frame is sticky. Stay until you draw its colour, "
            "then play that card.",
        )
    if rules.felt_losses:
        yield Rule("", "If you land on a stop sign, lose as many turns as it shows.")
    yield _FINISHES[rules.finish]
