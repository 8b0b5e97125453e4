"""The keys of the `patterns` kind, and how a word as typed is read into letters."""

from collections import Counter
from functools import cached_property
from itertools import product
from typing import Annotated, Any, Self

from flint import fmpq
from pydantic import BeforeValidator, Field, PlainValidator, WithJsonSchema, model_validator

from chancework.common.errors import InputError, Limit, WorkLimit, nearest, quoted
from chancework.kinds.kind import Rules
from chancework.reading.fields import Chance, Name, OneOrMore, SumsToOne, Whole, within

LETTERS = Limit(1_000, "letters in an alphabet")
WORD_LENGTH = Limit(500, "letters in a word")
WORDS = Limit(20_000, "words")
ALL_LETTERS = Limit(300_000, "letters in all the words together")
WORD_DIGITS = WorkLimit(3_000, "a race of words")  # in the probability of a word

Typed = str | tuple[str, ...]


def _equally_likely(typed: Any) -> Any:
    if not isinstance(typed, list):
        return typed
    counts = Counter(_letters(typed))
    return {letter: fmpq(count, len(typed)) for letter, count in counts.items()}


def _letters(typed: Any) -> tuple[str, ...]:
    if not isinstance(typed, list | tuple) or not all(isinstance(one, str) for one in typed):
        raise InputError("expected text, or a list of letters")
    return tuple(map(str, typed))


def _word(typed: Any) -> Typed:
    return str(typed) if isinstance(typed, str) else _letters(typed)


Letters = Annotated[
    dict[Name, Chance],
    BeforeValidator(_equally_likely),
    SumsToOne,
    WithJsonSchema({"type": ["object", "array"]}),
]
Word = Annotated[
    Any, PlainValidator(_word), WithJsonSchema({"type": ["string", "number", "array"]})
]


class PatternRules(Rules):
    alternatives = ("patterns",), ("length",)

    letters: Letters = Field(
        description="Each letter with its probability, or a list of equally likely letters."
    )
    patterns: Annotated[tuple[Word, ...], OneOrMore] | None = Field(
        None,
        description="The words that race. Letters of several characters may be parted by spaces, "
        "or given as a list.",
    )
    length: Annotated[Whole, within(1, WORD_LENGTH)] | None = Field(
        None, description="In place of `patterns`, under `extends` too: all words of this length."
    )

    @model_validator(mode="after")
    def _words_can_be_read(self) -> Self:
        LETTERS.check(len(self.letters))
        for letter in self.letters:
            if letter.split() != [letter]:
                raise InputError(f"the letter {quoted(letter)} holds a space", keys=["letters"])
        if (self.patterns is None) == (self.length is None):
            cause = "give either 'patterns', a list of words, or 'length' for all words"
            raise InputError(cause, keys=["length"])
        if self.patterns == ():
            raise InputError("patterns: the list of words is empty", keys=["patterns"])
        digits = max(chance.q.bit_length() for chance in self.letters.values()) * 0.302
        WORD_DIGITS.check(int(digits * max(map(len, self.words.values()))))
        return self

    @cached_property
    def words(self) -> dict[str, tuple[str, ...]]:
        """The letters of each word, by its name."""
        if self.length:
            ALL_LETTERS.check(WORDS.check(len(self.letters) ** self.length) * self.length)
            return {self.spelt(word): word for word in product(self.letters, repeat=self.length)}
        WORDS.check(len(patterns := self.patterns or ()))
        ALL_LETTERS.check(sum(map(len, patterns)))
        names: dict[tuple[str, ...], str] = {}
        for place, typed in enumerate(patterns):
            try:
                if (word := self.read(typed)) in names:
                    raise InputError(f"the word {quoted(names[word])} is given twice")
            except InputError as error:
                raise type(error)(f"patterns: {error.cause}", keys=["patterns", place]) from None
            names[word] = typed.strip() if isinstance(typed, str) else self.spelt(word)
        return {name: word for word, name in names.items()}

    @cached_property
    def _sizes(self) -> list[int]:
        return sorted(set(map(len, self.letters)))

    def spelt(self, word: tuple[str, ...]) -> str:
        return ("" if self._sizes == [1] else " ").join(word)

    def read(self, typed: Typed) -> tuple[str, ...]:
        """The letters of a word as typed."""
        if isinstance(typed, str):
            parts = typed.split()
            apart = len(parts) > 1 and all(part in self.letters for part in parts)
            typed = tuple(parts) if apart else self._split("".join(parts))
        for letter in typed:
            if letter not in self.letters:
                raise InputError(f"{quoted(letter)} is no letter; {nearest(letter, self.letters)}")
        if not WORD_LENGTH.check(len(typed)):
            raise InputError("a word is empty")
        return typed

    def _split(self, text: str) -> tuple[str, ...]:
        """The one way to cut the text into letters."""
        WORD_LENGTH.check(len(text) // self._sizes[-1])
        readings: dict[int, list[tuple[str, ...]]] = {0: [()]}
        for end in range(1, len(text) + 1):
            found = [
                (*reading, text[end - size : end])
                for size in self._sizes
                if size <= end and text[end - size : end] in self.letters
                for reading in readings.get(end - size, [])
            ]
            if found:
                WORD_LENGTH.check(min(map(len, found)))
                readings[end] = found[:2]
        if len(text) not in readings:
            stray = text[max(readings) :][: self._sizes[-1]]
            hint = nearest(stray, self.letters)
            raise InputError(f"{quoted(stray)} in {quoted(text)} is no letter; {hint}")
        if len(readings[len(text)]) > 1:
            one, other = (quoted(f"[{', '.join(word)}]") for word in readings[len(text)])
            raise InputError(f"{quoted(text)} may mean {one} or {other}; write one of these lists")
        return readings[len(text)][0]
