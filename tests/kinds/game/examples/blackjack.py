"""Blackjack from an endless shoe, with hit and stand alone. The dealer stands on every 17."""

from typing import NamedTuple

CARDS = dict.fromkeys(range(1, 10), 1) | {10: 4}


class Hand(NamedTuple):
    total: int = 0
    soft: bool = False

    def plus(self, card):
        total, aces = self.total + card + 10 * (card == 1), self.soft + (card == 1)
        while total > 21 and aces:
            total, aces = total - 10, aces - 1
        return Hand(total, bool(aces))


class Table(NamedTuple):
    player: Hand
    dealer: Hand
    standing: bool = False


def start(play):
    player = Hand().plus(play.pick(CARDS)).plus(play.pick(CARDS))
    return Table(player, Hand().plus(play.pick(CARDS)))


def turn(table, play):
    player, dealer, standing = table
    if not standing and play.choose(["stand", "hit"]) == "hit":
        player = player.plus(play.pick(CARDS))
        return play.end(-1) if player.total > 21 else Table(player, dealer)
    dealer = dealer.plus(play.pick(CARDS))
    if dealer.total < 17:
        return Table(player, dealer, True)
    if dealer.total > 21 or player.total > dealer.total:
        return play.end(1)
    return play.end(0 if player.total == dealer.total else -1)
