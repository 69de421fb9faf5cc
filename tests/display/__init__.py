"""Renders what a seat sees, and holds the checks that every turn-based game's display must pass."""

import re
from dataclasses import dataclass
from html.parser import HTMLParser
from inspect import getsource
from sys import modules
from typing import get_args

import msgspec
from django.template.loader import render_to_string

from games.display.base import Scene
from games.rules.game import NOT_YOUR_TURN
from tests.rules.playthrough import every_table, play_at_random, table_for

NAMES = ("ana", "ben", "cleo", "dan", "eve")


@dataclass
class Element:
    tag: str
    attrs: dict
    text: str = ""


class Markup(HTMLParser):
    """The elements of a piece of HTML, each with the text that directly follows its opening tag."""

    def __init__(self, html):
        super().__init__()
        self.html, self.elements = html, []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.elements.append(Element(tag, dict(attrs)))

    def handle_data(self, data):
        if self.elements and not self.elements[-1].text:
            self.elements[-1].text = data.strip()

    def all(self, tag):
        return [element for element in self.elements if element.tag == tag]

    def values(self, attribute):
        return [element.attrs[attribute] for element in self.elements if attribute in element.attrs]

    @property
    def labels(self):
        return self.values("aria-label")

    @property
    def move_buttons(self):
        return [button for button in self.all("button") if button.attrs.get("name") == "move"]


class Showing:
    """A game together with its display."""

    def __init__(self, game, display):
        self.game, self.display = game, display

    def scene(self, state, seat, names=NAMES, over=False, aids=True, events=()):
        view, over = self.game.view(state, seat), over or self.game.is_over(state)
        moves = () if over else self.game.legal_moves(view)
        return Scene(
            view, names[: len(self.game.scores(state))], seat, moves, over, 0, aids, lambda: events[::-1]
        )

    def render(self, template, **context):
        return render_to_string(f"games/{self.game.key}/{template}.html", context)

    def board(self, scene):
        return Markup(self.render("board", scene=scene, view=scene.view, board=self.display.board(scene)))

    def seat(self, scene, seat):
        return Markup(self.render("seat", view=scene.view, standing=self.display.seats(scene)[seat]))

    def breakdown(self, scene, seat):
        breakdown = self.display.breakdowns(scene)[seat]
        return Markup(self.render("breakdown", view=scene.view, breakdown=breakdown))

    def pieces(self):
        return Markup(self.render("pieces", art=getattr(self.display, "pieces", dict)()))

    def offered(self, board):
        """The moves that the board's form can send."""
        values = (button.attrs["value"] for button in board.move_buttons)
        return {msgspec.json.decode(value, type=self.game.move_type) for value in values}


class DisplayChecks:
    """A game's test class inherits these, and sets `showing`."""

    showing: Showing

    def matches(self):
        game = self.showing.game
        return [play_at_random(game, table) for table in every_table(game) if table.live]

    def fullest_match(self):
        game = self.showing.game
        return play_at_random(game, table_for(game, game.seats[-1]))

    def test_every_event_has_words(self):
        told = set()
        for match in self.matches():
            for event in match.events:
                assert self.showing.display.tell(event, NAMES[: match.table.seats]).endswith(".")
                told.add(type(event))
        assert told == set(get_args(self.showing.game.event_type))

    def test_every_refusal_has_words(self):
        # The reasons are the quoted codes on the lines where the rules refuse.
        lines = re.findall(r"(?:require|IllegalMove)\(.*", getsource(modules[self.showing.game.__module__]))
        reasons = {NOT_YOUR_TURN, *re.findall(r'"([a-z_]+)"', " ".join(lines))}
        assert set(self.showing.display.refusals) == reasons

    def test_every_option_has_words(self):
        game, texts = self.showing.game, self.showing.display.options
        for seats in game.seats:
            options = game.options(seats, live=True)
            assert set(texts) == set(options)
            for name, values in options.items():
                assert all(map(str, (texts[name].label, texts[name].help)))
                assert len({str(texts[name].name_of(value)) for value in values} - {""}) == len(values)

    def test_the_board_offers_exactly_the_legal_moves_throughout_a_match(self):
        for match in self.matches():
            viewers = [None, *range(match.table.seats)]
            # A sample of the steps, each with a different onlooker, keeps this quick.
            for number, step in enumerate([*match.steps[::7], match.steps[-1]]):
                awaited = [prompt.seat for prompt in match.game.prompts(step.state)]
                for seat in {*awaited, viewers[number % len(viewers)]}:
                    scene = self.showing.scene(step.state, seat)
                    assert self.showing.offered(self.showing.board(scene)) == set(scene.moves)
                    assert bool(self.showing.display.instruction(scene)) == bool(scene.moves)

    def test_the_coach_has_a_short_line_for_every_position_and_fits_it_to_them(self):
        match = self.fullest_match()
        scenes = (self.showing.scene(step.state, 0) for step in match.steps[:-1])
        lines = {self.showing.display.coach(scene) for scene in scenes}
        assert len(lines) >= 5
        assert max(map(len, lines)) < 80

    def test_a_match_cut_short_offers_no_move(self):
        match = self.fullest_match()
        for seat in range(match.table.seats):
            scene = self.showing.scene(match.steps[7].state, seat, over=True)
            assert not self.showing.board(scene).move_buttons
            assert self.showing.breakdown(scene, seat).elements

    def test_every_piece_is_drawn_and_named_without_inline_style(self):
        showing, match = self.showing, self.fullest_match()
        pieces = showing.pieces()
        for step in [*match.steps[::9], match.steps[-1]]:
            scene = showing.scene(step.state, 0)
            parts = [pieces, showing.board(scene), showing.seat(scene, 1), showing.breakdown(scene, 1)]
            page = Markup("".join(part.html for part in parts))
            ids = page.values("id")
            assert len(ids) == len(set(ids))
            assert set(re.findall(r'(?:href="|url\()#([\w-]+)', page.html)) <= set(ids)
            assert len(page.values("data-piece")) == len(set(page.values("data-piece")))
            assert not page.values("style")
            for element in page.elements:
                if element.attrs.get("role") == "img" or element.tag == "button":
                    assert element.attrs["aria-label"]

    def test_names_are_escaped(self):
        match = self.fullest_match()
        for step in match.steps[::20]:
            scene = self.showing.scene(step.state, 0, names=['"><mark>'] * 5)
            assert "<mark>" not in self.showing.board(scene).html

    def test_the_cover_is_small_and_needs_nothing_else(self):
        cover = Markup(self.showing.render("cover"))
        assert len(cover.html.encode()) < 6000
        assert set(re.findall(r'(?:href="|url\()#([\w-]+)', cover.html)) <= set(cover.values("id"))
