import re
from functools import cache
from html.parser import HTMLParser
from pathlib import Path
from random import Random
from typing import get_args
from xml.etree import ElementTree

import msgspec
import pytest
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils import translation
from msgspec.structs import replace

from games.display.base import Scene
from games.display.kezao import display, log, words
from games.display.kezao.art import PAINTS
from games.display.kezao.board import Stage, stage_of
from games.rules import kezao
from games.rules.chance import Chance
from games.rules.game import Action, Table
from games.rules.kezao import race
from games.rules.kezao.cards import COLOURS, DECK
from games.rules.kezao.dice import Face, Rule
from games.rules.kezao.values import (
    AnyEvent,
    Call,
    Done,
    Judged,
    Outcome,
    Pass,
    Play,
    Played,
    Roll,
    RoundEnded,
    ThrowVoided,
    Verdict,
)
from tests.rules.kezao.examples import Example

GAME = kezao.Kezao()
NAMES = ["Ana", "<i>Ben</i>", 'Cé"><i>']
TABLES = {
    "live": {},
    "sealed": {"live": False},
    "spotting": {"spot_mistakes": True, "open_hands": True},
    "one die": {"dice": 1, "live": False, "open_hands": True},
}
RED_NOT_BLUE = (Face("with", "red"), Face("without", "blue"))
RED_OR_NOT = (Face("with", "red"), Face("without", "red"))


def card(*colours):
    return next(card.id for card in DECK if card.colours == colours)


RED, BLUE, GREEN = card("red"), card("blue"), card("green")


def start(live=True, **options):
    defaults = {name: values[0] for name, values in GAME.options(len(NAMES), live).items()}
    return GAME.start(Table(len(NAMES), 0, defaults | options, live), Chance(bytes(32), 0))


@cache
def match(table):
    """Every step of a match between players who are mostly right."""
    steps, luck, at = [start(**TABLES[table])], Random(1), 0
    while not GAME.is_over(state := steps[-1].state):
        at += 300
        chance, due, prompts = Chance(bytes(32), len(steps)), GAME.wake_at(state), GAME.prompts(state)
        if due is not None and (due <= at or not prompts):
            at = max(at, due)
            steps.append(GAME.wake(state, at, chance))
            continue
        seat = luck.choice(prompts).seat
        moves = GAME.legal_moves(GAME.view(state, seat))
        if Pass() in moves and luck.random() < 0.9:
            moves = [m for m in moves if isinstance(m, Play) and race.fits(state, m.card)] or [Pass()]
        steps.append(GAME.apply(state, Action(seat, luck.choice(moves), at), chance))
    return steps


def scene_of(state, seat):
    view = GAME.view(state, seat)
    return Scene(view, NAMES, seat, GAME.legal_moves(view), GAME.is_over(state), epoch=1_000_000)


@cache
def scenes(table):
    """One scene of each kind that the match goes through."""
    kinds = {}
    for step in match(table):
        for seat in (0, 1, None):
            scene = scene_of(step.state, seat)
            view = scene.view
            verdicts = frozenset(judged.verdict for judged in getattr(view.last_throw, "cards", ()))
            kinds[stage_of(scene), seat, bool(view.on_table), not view.faces and verdicts] = scene
    return list(kinds.values())


def rolled(faces, **options):
    """Ana holds a red, a blue and a green card, and has rolled these faces."""
    state = start(**options).state
    hands = ((RED, BLUE, GREEN), (card("yellow"),), (card("purple"),))
    state = act(replace(state, hands=hands), 0, Roll(("with", "with")))
    if faces == RED_OR_NOT:
        throw = replace(state.throw, faces=faces, rule=None, phase="call", phase_ends=5000)
    else:
        throw = replace(state.throw, faces=faces, rule=Rule((faces[0].colour,), (faces[1].colour,)))
    return replace(state, throw=throw)


def racing(faces=RED_NOT_BLUE, **options):
    return GAME.wake(rolled(faces, **options), 1000, Chance(bytes(32), 2)).state


def act(state, seat, move, at=0):
    return GAME.apply(state, Action(seat, move, at), Chance(bytes(32), 1)).state


def render(template, **context):
    return render_to_string(f"games/kezao/{template}.html", context)


def board(scene):
    return render("board", scene=scene, view=scene.view, board=display.board(scene))


def elements(html, attribute):
    """The attributes of each element that has this one."""
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append(dict(attributes))
    parser.feed(html)
    return [attributes for attributes in found if attribute in attributes]


def values(html, attribute):
    return [element[attribute] for element in elements(html, attribute)]


def hand(state):
    return re.search(r'<div id="kezao-hand".*?</div>', board(scene_of(state, 0)), re.DOTALL)[0]


@cache
def pieces():
    return render("pieces", art=display.pieces())


def test_every_event_has_words_but_for_single_cards():
    events = [event for table in TABLES for step in match(table) for event in step.events]
    events.append(ThrowVoided(roller=0))
    assert {type(event) for event in events} == set(get_args(AnyEvent))
    assert {type(event) for event in events if not display.tell(event, NAMES)} == {Played, Done}


def test_every_verdict_has_its_own_words_and_picture():
    outcome = Outcome(0, RED_NOT_BLUE, Rule(("red",), ("blue",)), (), (3, 0, 0))
    stories = {log.verdict(Judged(0, RED, 830, verdict), outcome, NAMES) for verdict in get_args(Verdict)}
    assert len(stories) == len(get_args(Verdict))
    assert "Ana made a mistake at 0.83 s and draws 3 cards." in stories
    assert {f"kezao-{verdict}" for verdict in get_args(Verdict)} <= set(values(pieces(), "id"))


def test_a_round_that_runs_out_of_throws_says_so():
    assert "Ana holds the fewest cards" in display.tell(RoundEnded(1, (0,), by_fewest_cards=True), NAMES)


def test_every_refusal_has_words():
    source = "".join(path.read_text(encoding="utf-8") for path in Path(kezao.__file__).parent.glob("*.py"))
    assert set(re.findall(r'require\(.*, "(\w+)"\)', source)) == set(display.refusals)


def test_every_option_has_words():
    for name, choices in GAME.options(3, live=True).items():
        assert all(display.options[name].name_of(value) for value in choices)


@pytest.mark.parametrize(
    ("rule", "name"),
    [
        (Rule(("red",), ()), "with red"),
        (Rule((), ("red",)), "without red"),
        (Rule(("red", "blue"), ()), "with red and blue"),
        (Rule(("red",), ("blue",)), "with red but without blue"),
        (Rule((), ("red", "blue")), "with neither red nor blue"),
    ],
)
def test_a_rule_reads_as_a_phrase(rule, name):
    assert words.rule_name(rule) == name


def test_the_sample_matches_go_through_every_stage():
    assert {stage_of(scene) for table in TABLES for scene in scenes(table)} == set(get_args(Stage))


@pytest.mark.parametrize("table", TABLES)
def test_a_board_has_a_button_for_each_legal_move_and_for_no_other(table):
    for scene in scenes(table):
        offered = sorted(button["value"] for button in elements(board(scene), "name"))
        assert offered == sorted(msgspec.json.encode(move).decode() for move in scene.moves)
        assert display.instruction(scene) or not scene.moves


@pytest.mark.parametrize("table", TABLES)
def test_a_table_escapes_names_and_uses_only_pieces_that_exist(table):
    drawn = set(values(pieces(), "id"))
    for scene in scenes(table):
        html = board(scene)
        html += "".join(render("seat", standing=row, view=scene.view) for row in display.seats(scene))
        html += "".join(render("breakdown", breakdown=row) for row in display.breakdowns(scene))
        ids = values(html, "id")
        assert "<i>" not in html
        assert not elements(html, "style")
        assert len(drawn | set(ids)) == len(drawn) + len(ids)
        used = {href.removeprefix("#") for href in values(html, "href")}
        assert used - drawn <= {static("site/icons.svg") + "#tap"}


def test_the_hand_gives_no_hint_of_what_fits():
    assert hand(racing(RED_NOT_BLUE)) == hand(racing((Face("with", "blue"), Face("without", "red"))))


def test_the_coach_gives_no_hint_either():
    other = (Face("with", "blue"), Face("without", "red"))
    assert display.coach(scene_of(racing(), 0)) == display.coach(scene_of(racing(other), 0))


def test_the_coach_has_a_short_line_for_every_stage():
    lines = {display.coach(scene) for table in TABLES for scene in scenes(table) if scene.you is not None}
    assert len(lines) >= 9
    assert all(0 < len(line) < 80 for line in lines)


@pytest.mark.parametrize("table", TABLES)
def test_a_card_is_one_piece_even_when_it_shows_in_the_hand_and_in_the_closed_throw(table):
    for scene in scenes(table):
        names = values(board(scene), "data-piece")
        assert len(names) == len(set(names)) >= len(scene.view.hand)


def test_tumbling_dice_do_not_show_the_rule():
    other = (Face("with", "green"), Face("without", "purple"))
    assert board(scene_of(rolled(RED_NOT_BLUE), 0)) == board(scene_of(rolled(other), 0))


def test_each_example_of_the_rules_is_a_card_that_fits_and_one_that_does_not():
    for throw in display.examples()["throws"]:
        assert [card["fits"] for card in throw["cards"]] == [True, False]


def test_a_played_card_leaves_a_gap_in_its_place():
    before = racing()
    after = act(before, 0, Play(RED), 2000)
    assert values(hand(after), "id") == values(hand(before), "id")
    assert values(hand(after), "data-card") == [str(BLUE), str(GREEN)]


def test_a_wrong_card_leaves_its_slot_free():
    labels = values(board(scene_of(act(racing(), 0, Play(BLUE), 2000), 1)), "aria-label")
    assert (labels.count("Wrong card"), labels.count("Free slot")) == (1, 3)


def test_the_page_does_not_spot_mistakes_for_the_players():
    state = act(racing(spot_mistakes=True), 0, Play(BLUE), 2000)
    labels = values(board(scene_of(state, 1)), "aria-label")
    assert (labels.count("Wrong card"), labels.count("Free slot")) == (0, 2)


def test_the_stopwatch_starts_with_the_dice_and_not_with_the_cue():
    assert not elements(board(scene_of(rolled(RED_NOT_BLUE), 0)), "data-race")
    html = board(scene_of(racing(), 0))
    assert values(html, "data-race") == ["0"]
    assert values(html, "data-until") == ["1011000"]
    assert len(elements(html, "data-timed")) == 3


@pytest.mark.parametrize("seat", [1, None])
def test_sealed_dice_give_nothing_away(seat):
    one, other = RED_NOT_BLUE, (Face("with", "green"), Face("without", "purple"))
    assert board(scene_of(rolled(one, live=False), seat)) == board(scene_of(rolled(other, live=False), seat))


def test_after_a_call_only_the_called_die_shows():
    state = GAME.wake(act(rolled(RED_OR_NOT), 0, Call(False)), 1000, Chance(bytes(32), 2)).state
    dice = [die for die in elements(board(scene_of(state, 1)), "class") if die["class"] == "kz-die"]
    assert [die["aria-label"] for die in dice] == ["without red"]


def test_a_closed_throw_shows_the_mistake_and_the_penalty_cards():
    state = act(act(act(racing(), 0, Play(BLUE), 2250), 1, Pass(), 2300), 2, Pass(), 2400)
    scene = scene_of(state, 0)
    assert "Ana made a mistake at 1.25 s and draws 3 cards." in board(scene)
    hand = re.findall(r'<button id="kezao-hand-.*?</button>', board(scene))
    badges = [re.search(r"kz-badge kz-(\w+)", held) for held in hand]
    assert [badge and badge[1] for badge in badges] == [None, "mistake", None, *["drawn"] * 3]


def test_a_picture_has_exactly_the_colours_and_shapes_of_its_card():
    sprites = ElementTree.fromstring(f"<svg>{pieces()}</svg>")
    by_id = {element.get("id"): element for element in sprites.iter()}

    def parts_of(element):
        for part in element.iter():
            yield part
            if href := part.get("href"):
                yield from parts_of(by_id[href.removeprefix("#")])

    for picture in DECK:
        parts = list(parts_of(by_id[f"kezao-card-{picture.id}"]))
        paints = {part.get(name, "none") for part in parts for name in ("fill", "stroke")}
        hues = {paint for paint in paints if not re.fullmatch(r"none|#(.{1,2})\1\1", paint)}
        shapes = {colour for colour in COLOURS if by_id[f"kezao-{colour}"] in parts}
        assert hues == {PAINTS[colour] for colour in picture.colours}
        assert shapes == set(picture.colours)


def test_the_drawings_do_not_depend_on_the_language():
    with translation.override("en"):
        english = render("pieces", art=display.pieces())
    with translation.override("fr"):
        assert render("pieces", art=display.pieces()) == english


def test_the_cover_is_small_and_stands_alone():
    cover = render("cover")
    assert len(cover.encode()) < 6000
    assert {href.removeprefix("#") for href in values(cover, "href")} <= set(values(cover, "id"))


def test_while_only_spotting_is_left_the_bar_counts_its_3_seconds_and_not_the_window():
    match = Example("++-", "+--", "+--", window=60, spot_mistakes=True).race()
    match.play(0, "+", 800)
    for seat in range(3):
        match.move(seat, Pass())
    for seat in (0, 1, None):
        scene = scene_of(match.state, seat)
        assert display.board(scene)["timer"] == {"until": scene.unix_ms(match.started + 3800), "total": 3000}


@pytest.mark.parametrize("live", [True, False])
def test_a_sealed_call_says_that_it_takes_from_the_race(live):
    match = Example("+-", "+-", "+-", live=live)
    match.roll(("with", "without"))
    assert ("your race time is running" in display.instruction(scene_of(match.state, 0))) is not live
