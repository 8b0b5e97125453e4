"""How a card moves a player along the track, with the card put back after each draw."""

from bisect import bisect_right

from flint import fmpq

from chancework.kinds.races.cards.rules import Card, CardRules
from chancework.kinds.races.rules import Turn, chain_of_turns
from chancework.markov.chain import Chain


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

    def turn(space: int) -> Turn:
        for card, probability in probabilities.items():
            stuck = space in sticky and not (card.ahead and card.name == rules.spaces[space - 1])
            if stuck or (reached := after_card(rules, space, card)) is None:
                yield (space, 0), probability
            else:
                yield (reached, rules.lose_turns.get(reached, 0)), probability

    return chain_of_turns(rules, turn)
