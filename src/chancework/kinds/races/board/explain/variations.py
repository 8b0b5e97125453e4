"""What a dice board offers an audit: its variants, their screens, and their words and drawings."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from chancework.exhibits.exhibit import Picture
from chancework.kinds.explainer import Explainer, Solve, shifts
from chancework.kinds.races.board import patches
from chancework.kinds.races.board.explain.edits import double_edits, single_edits
from chancework.kinds.races.board.explain.picture import edited_board
from chancework.kinds.races.board.explain.search import BoardSearch, other_dice, other_finishes
from chancework.kinds.races.board.facts import Board
from chancework.kinds.races.screen import Target
from chancework.kinds.screens import MEAN, MEANS_UNDER
from chancework.kinds.variations import Family, Patch, Screened, Variant, Window

_UNDER_OTHERS = ", under another finish rule"
_MORE_SQUARES = (*shifts(5), 10, -10)


class BoardExplainer(Explainer[Board]):
    settings = Explainer.settings | {"columns", "labels"}
    merged = frozenset({"jumps"})
    telling_facts = {
        "expected_turns": "Mean turns",
        "fewest_turns": "Shortest game",
        "peaks": "Peaks",
        "eigenvalue/1": "Eigenvalue",
        "tail_coefficient": "Tail coefficient",
    }

    def families(self, windows: Sequence[Window], solve: Solve) -> Iterator[Family]:
        search, rules = self._search(windows), self.game.rules
        keys = search.keys if search.screenable and search.small else solve
        finishes, dice = other_finishes(rules), other_dice(rules)
        jumps, pairs = partial(search.jumps, single_edits), partial(search.jumps, double_edits)
        kinds: list[tuple[int, str, Callable[[list[Patch]], Screened], bool]] = [
            (1, "another die", lambda under: keys(p | die for p in under for die in dice), False),
            (1, "another start", search.starts, False),
            (1, "one jump moved, dropped, reversed or added", jumps, True),
            (2, "two jumps moved, dropped or reversed", pairs, True),
        ]
        for size, what, screen, vast in kinds:
            yield Family(size, what, partial(screen, [{}]), vast=vast)
            yield Family(size + 1, what + _UNDER_OTHERS, partial(screen, finishes), vast=vast)
        goals = [{"squares": rules.squares + more} for more in _MORE_SQUARES]
        yield Family(1, "a few squares more or fewer", partial(keys, goals))
        if rules.jumps.keys() & rules.jumps.values():
            other_way = [{"chain_jumps": not rules.chain_jumps}]
            yield Family(1, "the other rule for jumps that meet", partial(keys, other_way))
        if rules.chain_jumps is None:
            ways = [{"chain_jumps": False}, {"chain_jumps": True}]
            yield Family(2, "one jump made to meet another", partial(jumps, ways), vast=True)

    def own_keys(self, windows: Sequence[Window]) -> set[str]:
        """Where no screen applies, the general search still solves the nearest jumps and starts."""
        screened = {"jumps", "start"} if self._search(windows).screenable else set()
        return {"die", "squares", "chain_jumps"} | screened

    def screen(self, patches: Iterable[Patch], windows: Sequence[Window], solve: Solve) -> Screened:
        search = self._search(windows)
        return search.keys(patches) if search.screenable and search.small else solve(patches)

    def _search(self, windows: Sequence[Window]) -> BoardSearch:
        """Of facts about several boards, those about the board of the worst miss are screened."""
        misses = [window.miss(complex(self.game.fact(window.fact)).real) for window in windows]
        about = list(map(self._about, windows))
        ranked = sorted(zip(misses, about, strict=True), key=lambda pair: -pair[0])
        under = next((patch for _, (patch, target) in ranked if target.screen), {})
        targets = [one if patch == under else one._replace(screen=None) for patch, one in about]
        return BoardSearch(self.game.rules, targets, misses, under)

    def _about(self, window: Window) -> tuple[Patch, Target]:
        declared, indices = self.game.parse_name(window.fact)
        if mean := MEANS_UNDER.get(declared.name):
            return mean.patch(*indices), Target(MEAN, (), window.low, window.high)
        return {}, Target.of(self.game, window)

    def patch_to(self, other: Board) -> Patch:
        return patches.patch_between(self.game.rules, other.rules)

    def near(self, other: Board) -> list[Patch]:
        boards = (other.varied(finish) for finish in other_finishes(other.rules))
        return [patch for patch in map(self.patch_to, boards) if patch.keys() - {"finish"}]

    def edits(self, variant: Variant) -> list[str]:
        return patches.clauses(self.game.rules, variant.patch)

    def drawn(self, patch: Patch, name: str) -> Picture | None:
        return edited_board(self.game.rules, patch, name)
