"""The variants of a study, each solved in full as a study that extends it would be."""

import json
from collections.abc import Collection
from functools import lru_cache, partial
from typing import Any

from chancework.audit.slips import slipped
from chancework.common.errors import Place
from chancework.facts.grades import Fact
from chancework.kinds.explainer import Explainer
from chancework.kinds.kind import Game
from chancework.kinds.variations import Patch, Variant
from chancework.reading.python_values import as_tree
from chancework.reading.text import Text
from chancework.studies.study import Study

_KEPT_GAMES = 4


def key_of(variant: Variant) -> str:
    """The same for variants that say the same."""
    return json.dumps([variant.patch, variant.slip], sort_keys=True)


class Variants:
    def __init__(self, study: Study) -> None:
        self.study = study
        self.explainer: Explainer[Any] = study.game.explainer or Explainer(study.game)
        self._game = lru_cache(_KEPT_GAMES)(self._loaded)

    def game(self, patch: Patch) -> Game[Any]:
        """Raises InputError for a patch that gives no game."""
        return self._game(json.dumps(patch)) if patch else self.study.game

    def _loaded(self, patch: str) -> Game[Any]:
        path, layer = self.study.path, as_tree(json.loads(patch))
        # A file that the patch names is found from the study's folder.
        layer |= {key: Text.at(v, Place(path)) for key, v in layer.items() if isinstance(v, Text)}
        return Study(path, [*self.study.layers, layer], member=True).game

    def forget(self) -> None:
        """Drop the variants, as one may have been left half solved."""
        self._game.cache_clear()

    def fact(self, variant: Variant, name: str, slipping: Collection[str] = ()) -> Fact:
        """The slip is made only in the facts that are named in `slipping`, without indices."""
        game = self.game(variant.patch)
        slip = variant.slip if game.parse_name(name)[0].name in slipping else {}
        if not variant.patch and not slip:
            return game.fact(name)
        return slipped(game, slip, name, partial(self.explainer.fact, game))
