"""How the suites play Kakuzu."""

from tests.specimens import Position, Specimen


def _half_lifted(view, moves):
    return moves and view.grid.count(".") < 50


SPECIMEN = Specimen(
    short_options={"opening": 27},
    bots=2,
    positions={
        "kakuzu": Position("kakuzu", _half_lifted),
        "kakuzu-announce": Position("kakuzu", _half_lifted, options={"mode": "announce"}),
    },
    view_fields={"grid", "digit", "stones"},
    designer="Bruno Stefanini",
    house_rules=2,
    suggests_a_short_match=False,
    move_names="^Lift row",
    asks_for_a_move="Your turn|Well found",
    needed_on_screen=".tray, .wood",
    look_alikes={"Kakuzu's outcomes": (["hit", "miss"], 15, 15)},
    scriptless_options={"mode": "announce"},
    is_near_the_end=lambda view: view["grid"].count(".") <= 5,
)
