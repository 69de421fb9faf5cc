"""How the suites play Sticks."""

from tests.specimens import Position, Specimen

SPECIMEN = Specimen(
    short_options={"rounds": 1},
    positions={
        "sticks": Position(
            "sticks", lambda view, moves: moves and len(view.trick) == 3 and 4 < len(view.hand) < 8
        ),
        "sticks-round": Position("sticks", lambda view, moves: moves and view.round == 2),
    },
    view_fields={"hand", "trick", "stake", "sticks", "scores"},
    designer="Reiner Knizia",
    house_rules=3,
    suggests_a_short_match=True,
    move_names=r"^Play \d",
    asks_for_a_move="Your turn",
    needed_on_screen=".ring",
    look_alikes={
        "the sticks": (["blue", "red"], 6, 20),
        "Sticks' zeros": (["score-blue0", "score-red0"], 36, 48),
    },
    is_near_the_end=lambda view: len(view["hand"]) <= 3,
)
