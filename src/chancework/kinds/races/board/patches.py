"""The difference between two dice boards: as a patch, and in words."""

from typing import Any

import numpy as np

from chancework.kinds.races.board.rules import BoardRules
from chancework.kinds.variations import Patch
from chancework.reading.fields import checked

Jump = tuple[int, int]
_APART = ("columns", "labels", "exact", "jumps", "die", "dice", "chain_jumps")
_FINISHES = {
    "exact": "the goal must be hit exactly",
    "overshoot": "a roll past the goal wins",
    "bounce": "a roll past the goal bounces back",
}


def patched(rules: BoardRules, patch: Patch) -> BoardRules:
    """The rules of a study that extends these with the patch, less labels, which may not fit."""
    keys = rules.model_dump(mode="json", exclude={"labels"})
    if "die" in patch or "dice" in patch:
        keys |= {"die": None, "dice": None}
    jumps = keys["jumps"] | patch.get("jumps", {})
    kept = {start: end for start, end in jumps.items() if end is not None}
    return checked(BoardRules, keys | patch | {"jumps": kept}, None)  # type: ignore[arg-type]


def patch_between(old: BoardRules, new: BoardRules) -> Patch:
    """Only what changes the game, so not the layout of the drawing."""
    before, after = old.model_dump(mode="json"), new.model_dump(mode="json")
    for keys in (before, after):
        keys |= {key: sorted(set(keys[key])) for key in ("roll_again", "enter_on")}
    patch = {key: after[key] for key in after if key not in _APART and after[key] != before[key]}
    if old.probabilities != new.probabilities:
        dice = [_die(faces) for faces in new.all_dice]
        patch |= {"die": dice[0]} if new.die else {"dice": dice}
    if new.chain_jumps != old.chain_jumps and new.jumps.keys() & new.jumps.values():
        patch["chain_jumps"] = new.chain_jumps
    starts = sorted(old.jumps.keys() | new.jumps.keys())
    jumps = {str(s): new.jumps.get(s) for s in starts if new.jumps.get(s) != old.jumps.get(s)}
    return patch | ({"jumps": jumps} if jumps else {})


def plain_sides(rules: BoardRules) -> int | None:
    """N, if a roll gives each of 1 to N with the same probability."""
    sides = len(rules.totals)
    even = list(rules.totals) == list(range(1, sides + 1)) and len({*rules.totals.values()}) == 1
    return sides if even else None


def _die(faces: tuple[int, ...]) -> int | list[int]:
    return len(faces) if faces == tuple(range(1, len(faces) + 1)) else list(faces)


def jump_edits(rules: BoardRules, patch: Patch) -> list[tuple[Jump | None, Jump | None]]:
    """The fewest edits that make the patch's jumps, each as the jump before and after."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import maximum_bipartite_matching

    changed = sorted((int(start), end) for start, end in patch.get("jumps", {}).items())
    gone = [(start, rules.jumps[start]) for start, _ in changed if start in rules.jumps]
    come = [(start, end) for start, end in changed if end is not None]
    old, new = np.array(gone, int).reshape(-1, 1, 2), np.array(come, int).reshape(1, -1, 2)
    partners = [-1] * len(gone)
    if 0 < len(gone) * len(come) <= 10**7:
        one_edit = (old == new).any(axis=2) | (old == new[..., ::-1]).all(axis=2)
        partners = maximum_bipartite_matching(csr_array(one_edit), perm_type="column").tolist()
    paired = [(jump, come[i] if i >= 0 else None) for jump, i in zip(gone, partners, strict=True)]
    return [*paired, *((None, come[i]) for i in sorted(set(range(len(come))) - set(partners)))]


def clauses(rules: BoardRules, patch: Patch) -> list[str]:
    """One clause in words for each edit of the patch."""
    keys = [_key_clause(rules, key, value) for key, value in patch.items() if key != "jumps"]
    return [_jump_clause(*edit) for edit in jump_edits(rules, patch)] + keys


def _named(jump: Jump) -> str:
    return f"{'ladder' if jump[1] > jump[0] else 'chute'} {jump[0]}→{jump[1]}"


def _jump_clause(old: Jump | None, new: Jump | None) -> str:
    if old is None or new is None:
        return f"the {_named(old)} is left out" if old else f"a {_named(new or (0, 0))} is added"
    if new == old[::-1]:
        return f"the {_named(old)} is reversed"
    return f"a {_named(new)} stands in place of the {_named(old)}"


def _key_clause(rules: BoardRules, key: str, value: Any) -> str:
    match key, value:
        case "finish", _:
            return _FINISHES[value]
        case "start", _:
            return f"players start on square {value} instead of {rules.start}"
        case "squares", _:
            return f"the goal is square {value} instead of {rules.squares}"
        case "die", int():
            return f"the die has {value} side{'s' * (value != 1)}"
        case "chain_jumps", _:
            return f"a jump that ends on another {'goes on' if value else 'stops there'}"
    return f"{key} is {str(value).replace(chr(39), '')}" if value else f"there is no {key}"
