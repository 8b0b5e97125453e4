"""The state, outcome or count that a user means by a name."""

import re
import unicodedata
from collections.abc import Collection
from typing import Protocol

from chancework.common.errors import InputError, nearest, quoted
from chancework.markov.chain import Chain


class HasChain(Protocol):
    @property
    def chain(self) -> Chain: ...


class Names:
    """Names as they are typed. A kind may allow further spellings, or names that never come up."""

    def states(self, typed: str, model: HasChain) -> list[int]:
        """The states of this name. A player who is put there stands on the first."""
        name, index = unicodedata.normalize("NFC", typed), model.chain.index
        if name not in index:
            raise unknown("state", name, index)
        return [index[name]]

    def outcome(self, typed: str, known: Collection[str], model: HasChain) -> str:
        """The name of an outcome, or of a state, which need be no target."""
        if typed in known:
            return typed
        try:
            return model.chain.name(self.states(typed, model)[0])
        except InputError:
            names = [*known, *model.chain.names(slice(5_000))]
            raise unknown("outcome or state", typed, names) from None

    def count(self, typed: str, known: Collection[str]) -> str:
        """The name of a count."""
        if typed not in known:
            raise unknown("count or reward", typed, known)
        return typed


def unknown(what: str, typed: str, known: Collection[str]) -> InputError:
    hint = nearest(typed, dict.fromkeys(known)) if known else "the study has none"
    return InputError(f"there is no {what} {quoted(typed)}; {hint}")


def loosely(name: str) -> str:
    """Brackets and quotes may be left out, and a space will do for a comma."""
    return " ".join(re.findall(r"[^\s,()\[\]{}'\"]+", name))
