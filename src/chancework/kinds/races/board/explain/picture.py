"""An edit drawn on its board."""

from chancework.exhibits import drawing
from chancework.exhibits.exhibit import Picture
from chancework.kinds.races.board.drawing import DRAWN_SQUARES, draw_board, draw_jump
from chancework.kinds.races.board.grid import Grid, shape
from chancework.kinds.races.board.patches import clauses, jump_edits, patched
from chancework.kinds.races.board.routes import direct
from chancework.kinds.races.board.rules import BoardRules
from chancework.kinds.variations import Patch


def edited_board(rules: BoardRules, patch: Patch, name: str) -> Picture | None:
    """Jumps that go are dashed, those that come are green, and the others are faint."""
    edits = jump_edits(rules, patch)
    if not edits or rules.squares > DRAWN_SQUARES or "squares" in patch:
        return None
    (columns, rows), width = shape(rules), drawing.WIDTH / 2
    figure, axes = drawing.canvas(min(width * rows / (columns + 1), width) + 0.05, width=width)
    gone, come = ([edit[side] for edit in edits if edit[side]] for side in (0, 1))
    colours = dict.fromkeys(range(rules.squares + 1), "#F1F1F1")
    colours |= {square: "#FAD9BF" for jump in gone for square in jump or ()}
    colours |= {square: "#BFE5D3" for jump in come for square in jump or ()}
    untouched = patched(rules, {"jumps": dict.fromkeys(patch["jumps"])})
    # Square 0 is drawn if either board has it.
    grid = Grid.of(rules)._replace(
        first=min(rules.first_square, patched(rules, patch).first_square)
    )
    draw_board(axes, untouched, colours, grid)
    for start, end in filter(None, gone):
        (x, y), (u, v) = grid.centre(start), grid.centre(end)
        axes.plot([x, u], [y, v], "--o", color=drawing.RED, lw=1.2, ms=3, zorder=2)
    for start, end in filter(None, come):
        path = direct(grid.centre(start), grid.centre(end), winding=end < start)
        draw_jump(axes, path, end > start, 72 * width / max(columns + 1, rows), drawing.GREEN)
    return Picture(name, f"The board, where {'; '.join(clauses(rules, patch))}.", figure)
