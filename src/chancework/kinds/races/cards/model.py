"""How a card moves a player along the track, with the card put back after each draw."""

from bisect import bisect_right
from collections.abc import Iterator

from flint import fmpq

from chancework.kinds.races.cards.rules import Card, CardRules
from chancework.kinds.races.rules import Standing, standing_name, standings
from chancework.markov.chain import Chain
from chancework.markov.explore import explore


def after_card(rules: CardRules, space: int, card: Card) -> int | None:
    """Where a card leaves a player who is free to play it, or None if it does not move them."""
    spaces = rules.spaces_of[card.name]
    position = bisect_right(spaces, space) + card.ahead - 1 if card.ahead else 0
    if position >= len(spaces):
        return rules.goal if rules.finish == "overshoot" else None
    return rules.landings.get(spaces[position], spaces[position])


def card_chain(rules: CardRules) -> Chain:
    """The chain of one player's turns."""
    sticky = set(rules.sticky)
    probabilities = {card: fmpq(card.copies, rules.deck_size) for card in rules.cards}

    def step(standing: Standing) -> Iterator[tuple[Standing, fmpq]]:
        space, left = standing
        if left:
            yield (space, left - 1), fmpq(1)
            return
        for card, probability in probabilities.items() if space < rules.goal else ():
            stuck = space in sticky and not (card.ahead and card.name == rules.spaces[space - 1])
            reached = None if stuck else after_card(rules, space, card)
            yield (
                standing if reached is None else (reached, rules.lose_turns.get(reached, 0)),
                probability,
            )

    return explore(standings(rules.goal, rules.lose_turns), step, standing_name)
