"""Remembering parts of a table changes nothing of what is drawn."""

import pytest
from django.template import Context, Template
from django.utils import translation
from django.utils.safestring import mark_safe

from games.display import remembering
from games.display.remembering import piece
from games.display.table import render_table
from games.models.sight import sight_of
from games.play.reading import read
from games.rules.registry import GAMES
from games.templatetags.memo import Memo
from tests.matches import Table
from tests.positions import POSITIONS, store


def draw(source, **context):
    return Template("{% load i18n memo %}" + source).render(Context(context))


def draw_anew_with_the_whole_context(memo, context):
    with context.push({name: value.resolve(context) for name, value in memo.values.items()}):
        return memo.nodelist.render(context)


def assert_drawn_as_if_anew(match_id, monkeypatch):
    def tables():
        for language in ("en", "fr"):
            with translation.override(language):
                yield from (render_table(sight_of(snapshot, seat)) for seat in (0, 1, None))

    snapshot = read(match_id)
    remembered = list(tables())
    monkeypatch.setattr(remembering, "_remembered", remembering._remembered.__wrapped__)
    monkeypatch.setattr(Memo, "render", draw_anew_with_the_whole_context)
    assert remembered == list(tables())


@pytest.mark.parametrize("position", POSITIONS)
def test_a_remembered_board_is_the_one_that_would_be_drawn_anew(position, db, time, monkeypatch):
    assert_drawn_as_if_anew(store(position), monkeypatch)


@pytest.mark.parametrize("game", GAMES)
def test_a_remembered_result_is_the_one_that_would_be_drawn_anew(game, player, rival, third, monkeypatch):
    table = Table(game, player, rival, third, starter=None, rated=True)
    table.resign(rival)
    table.resign(third)
    assert table.seen().is_over
    assert_drawn_as_if_anew(table.id, monkeypatch)


def test_a_piece_is_drawn_once_for_each_language_and_arguments():
    asked = []

    @piece("display/reminder.html")
    def story(lines):
        asked.append(lines)
        return {"reminder": lines}

    english = [story("<b>"), story("<b>"), story("other")]
    with translation.override("fr"):
        french = story("<b>")
    assert asked == ["<b>", "other", "<b>"]
    assert "&lt;b&gt;" in english[0]
    assert ("sends no mail" in english[1], "sends no mail" in french) == (True, False)


def test_a_memo_sees_only_what_it_names():
    assert draw("{% memo a b=c %}{{ a }}{{ b }}{{ c }}{{ hand }}{% endmemo %}", a=1, c=2, hand=3) == "12"


def test_a_memo_takes_filters_and_includes_and_leaves_the_context_as_it_was():
    source = (
        "{% memo time=times|last %}{% include 'games/kezao/owner.html' %}{{ True }}{% endmemo %}{{ time }}"
    )
    assert draw(source, times=["1 s", "2 s"], time="3 s").endswith("<span>2 s</span></span>True3 s")


def test_text_is_not_taken_for_the_same_markup_drawn_before():
    source = "{% for name in names %}{% memo name %}{{ name }}{% endmemo %}{% endfor %}"
    assert draw(source, names=[mark_safe("<b>"), "<b>"]) == "<b>&lt;b&gt;"
