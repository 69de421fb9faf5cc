"""Remembering parts of a table changes nothing of what is drawn."""

import pytest
from django.template import Context, Template
from django.utils import translation
from django.utils.safestring import mark_safe

from games.display.remembering import on_one_line, piece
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
        return on_one_line(memo.nodelist.render(context))


def assert_drawn_as_without_memos(match_id, monkeypatch):
    def tables():
        for language in ("en", "fr"):
            with translation.override(language):
                yield from (render_table(sight_of(snapshot, seat)) for seat in (0, 1, None))

    snapshot = read(match_id)
    remembered = list(tables())
    monkeypatch.setattr(Memo, "render", draw_anew_with_the_whole_context)
    assert remembered == list(tables())


@pytest.mark.parametrize("position", POSITIONS)
def test_each_memo_of_a_board_names_all_that_it_draws(position, db, time, monkeypatch):
    assert_drawn_as_without_memos(store(position), monkeypatch)


@pytest.mark.parametrize("game", GAMES)
def test_each_memo_of_a_result_names_all_that_it_draws(game, player, rival, third, monkeypatch):
    table = Table(game, player, rival, third, starter=None, rated=True)
    table.resign(rival)
    table.resign(third)
    assert table.seen().is_over
    assert_drawn_as_without_memos(table.id, monkeypatch)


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


def test_text_is_not_taken_for_the_same_markup_drawn_before():
    source = "{% for name in names %}{% memo name %}{{ name }}{% endmemo %}{% endfor %}"
    assert draw(source, names=[mark_safe("<b>"), "<b>"]) == "<b>&lt;b&gt;"
