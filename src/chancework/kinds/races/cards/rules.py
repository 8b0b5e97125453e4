"""The keys of a card board, and the checks that make it playable."""

from collections import Counter, defaultdict
from functools import cached_property
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import BeforeValidator, Field, WithJsonSchema, model_validator

from chancework.common.errors import InputError, Limit, nearest, quoted
from chancework.kinds.races.board.rules import JumpsSchema
from chancework.kinds.races.jumps import EITHER, overlaid
from chancework.kinds.races.labels import Labels, overlaid_labels
from chancework.kinds.races.rules import LostTurns, RaceRules
from chancework.reading.fields import AnyCase, Keys, Name, OneOrMore, Whole, within
from chancework.reading.layers import Layer

SPACES = Limit(100_000, "spaces on a card board")
CARDS = Limit(10_000, "cards in the deck of a card board")
CARD_MOVES = Limit(2_000_000, "spaces and lost turns, times different cards")
Counts = dict[Name, Annotated[Whole, within(0, CARDS)]]


def _counted(typed: object) -> object:
    """A list names each card once for each copy."""
    names = [typed] if isinstance(typed, str) else typed
    if isinstance(names, list) and all(isinstance(name, str) for name in names):
        return dict(Counter(names))
    return typed


Listed = Annotated[
    Counts, BeforeValidator(_counted), WithJsonSchema({"type": ["object", "array", "string"]})
]


class Card(NamedTuple):
    name: str
    ahead: int  # to the first or the second space of its colour; 0 for a picture
    copies: int


class Deck(Keys):
    single: Listed = Field({}, description="`{colour: cards}` that move to the next such space.")
    double: Listed = Field({}, description="`{colour: cards}` that move to the second such space.")
    pictures: Listed = Field(
        {}, description="A list of cards, each of which moves to its own space, backwards too."
    )


class CardRules(RaceRules):
    jumps_key = "shortcuts"

    spaces: tuple[Name, ...] = Field(
        description="The colour or picture of each physical space, from 1. The last is the goal."
    )
    deck: Deck = Field(description="The cards: `single`, `double` and `pictures`.")
    finish: Annotated[Literal["exact", "overshoot"], AnyCase] = Field(
        description="With too few spaces of a card's colour ahead, the player wins (`overshoot`) "
        "or stays (`exact`)."
    )
    shortcuts: Annotated[dict[Whole, Whole], JumpsSchema] = Field(
        {}, description="Jumps, written as the `jumps` of a `board`."
    )
    chain_jumps: bool | None = Field(
        None,
        description="Whether a shortcut that ends on another's start goes on. "
        "Required only on a track that has such a shortcut.",
    )
    sticky: Annotated[tuple[Whole, ...], OneOrMore] = Field(
        (),
        description="Spaces on which a player draws every turn, and stays until a single or double "
        "of that space's colour comes, which is then played.",
    )
    lose_turns: LostTurns = Field(
        {}, description="`{space: turns}` lost on arriving there. A lost turn draws no card."
    )
    labels: Labels = Field({}, description="`{space: text}`, as the `labels` of a `board`.")

    @classmethod
    def overlay(cls, base: Layer, layer: Layer) -> Layer:
        shortcuts = overlaid(base.get("shortcuts", {}), layer, {"shortcuts": EITHER})
        goal = len(spaces) if isinstance(spaces := layer.get("spaces"), list) else None
        labels = overlaid_labels(base, layer, goal)
        return super().overlay(base, layer) | {"shortcuts": shortcuts} | labels

    @model_validator(mode="after")
    def _playable(self) -> Self:
        if not self.spaces:
            raise InputError("a track needs at least one space", keys=["spaces"])
        if not self.cards:
            raise InputError("the deck has no cards", keys=["deck"])
        SPACES.check(self.goal, keys=["spaces"])
        CARDS.check(self.deck_size, keys=["deck"])
        self.check_squares()
        states = self.goal + sum(self.lose_turns.values())
        CARD_MOVES.check(states * len(self.cards), keys=["deck"])
        self._check_cards()
        self._check_sticky()
        return self

    def _check_cards(self) -> None:
        for card in self.cards:
            keys = ["deck", ("pictures", "single", "double")[card.ahead], card.name]
            spaces = self.spaces_of.get(card.name, [])
            if not spaces:
                cause = f"the card {quoted(card.name)} has no space of its name"
                raise InputError(f"{cause}; {nearest(card.name, self.spaces_of)}", keys=keys)
            if not card.ahead and len(spaces) > 1:
                cause = f"the picture card {quoted(card.name)} must name one space"
                raise InputError(
                    f"{cause}, but {spaces[0]} and {spaces[1]} both have it", keys=keys
                )

    def _check_sticky(self) -> None:
        colours = {card.name for card in self.cards if card.ahead}
        for number, space in enumerate(self.sticky):
            if not 0 < space < self.goal:
                cause = f"the sticky space {space} is not on the track before the goal, {self.goal}"
                raise InputError(cause, keys=["sticky", number])
            if (colour := self.spaces[space - 1]) not in colours:
                cause = f"no card frees a player from the sticky space {space}"
                lack = f"the deck has no single or double of {quoted(colour)}"
                raise InputError(f"{cause}: {lack}", keys=["sticky", number])

    @property
    def goal(self) -> int:
        return len(self.spaces)

    @cached_property
    def cards(self) -> list[Card]:
        """The different cards of the deck."""
        piles = {1: self.deck.single, 2: self.deck.double, 0: self.deck.pictures}
        return [
            Card(name, ahead, n) for ahead, pile in piles.items() for name, n in pile.items() if n
        ]

    @cached_property
    def deck_size(self) -> int:
        return sum(card.copies for card in self.cards)

    @cached_property
    def spaces_of(self) -> dict[str, list[int]]:
        """The spaces of each colour or picture, in order."""
        found = defaultdict(list)
        for space, name in enumerate(self.spaces, 1):
            found[name].append(space)
        return dict(found)

    @cached_property
    def resting_spaces(self) -> list[int]:
        """The start, 0, and every space but those that a shortcut always leaves at once."""
        return self.resting(range(self.goal + 1))
