"""How the suites play Coloretto."""

from games.rules.coloretto.cards import COLOURS
from games.rules.coloretto.values import Draw
from tests.specimens import Position, Specimen


def drawing(view, moves, luck):
    return Draw() if Draw() in moves else luck.choice(moves)


def _rows_are_filling(view, moves):
    return Draw() in moves and view.pile < 40 and sum(len(row.cards) for row in view.rows) >= 6


SPECIMEN = Specimen(
    bots=3,
    positions={
        "coloretto": Position("coloretto", _rows_are_filling, drawing),
        "coloretto-place": Position(
            "coloretto", lambda view, moves: moves and view.drawn and view.pile < 45 and view.out
        ),
    },
    view_fields={"rows", "drawn", "pile", "last_round", "colours", "collections"},
    designer="Michael Schacht",
    house_rules=2,
    suggests_a_short_match=False,
    move_names="^(Draw a card|Take row|Place in row)",
    asks_for_a_move="Your turn",
    needed_on_screen=".jungle, .collections",
    look_alikes={
        "Coloretto's cards": ([*COLOURS, "joker", "golden_joker", "plus2"], 60, 42),
        "Coloretto's piles": ([f"{card}-mark" for card in (*COLOURS, "joker", "plus2")], 15, 15),
    },
    is_near_the_end=lambda view: view["pile"] <= 16,
)
