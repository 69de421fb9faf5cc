"""No piece depends on its colour: each set stays distinct when all its paints are one and the same grey.

That is harsher than greyscale or any colour blindness, which leave some difference of shade.
"""

import re
from itertools import combinations

import pytest
from django.template.loader import render_to_string

from games.display import display_of
from games.rules.kezao import cards as kezao
from games.rules.registry import GAMES
from tests.specimens import specimen_of

LEAST_PIXELS = 8
# Each set of pieces, and a size in pixels near the one that it has on a phone.
SETS = {name: (game, *alike) for game in GAMES for name, alike in specimen_of(game).look_alikes.items()}
SHADES = """pictures => Promise.all(pictures.map(async picture => {
    const image = Object.assign(new Image(), {src: "data:image/svg+xml," + encodeURIComponent(picture)});
    await image.decode();
    const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
    canvas.drawImage(image, 0, 0);
    const {data} = canvas.getImageData(0, 0, image.width, image.height);
    return data.filter((_, place) => place % 4 === 0).join(" ");
}))"""


def in_one_grey(markup):
    """Only ink that is nearly black, and paper that is nearly white, keep their shade."""

    def repaint(found):
        channels = bytes.fromhex(found[2])
        return found[1] + ("#000" if max(channels) < 0x40 else "#fff" if min(channels) >= 0xF0 else "#999")

    return re.sub(r'((?:fill|stroke|color)=")#([0-9a-f]{6})(?=")', repaint, markup)


def least_difference(page, sprites, ids, width, height):
    """In pixels of clearly different shade, and between which two pieces."""
    frame = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">'
    start = f'{frame}<defs>{in_one_grey(sprites)}</defs><rect width="100%" height="100%" fill="#fff"/>'
    # Kezao's signs are drawn around their centre, in the ink of the card that they are on.
    placing = 'x="50%" y="50%" stroke="#000"' if ids[0].startswith("kezao-mark") else ""
    uses = [f'<use href="#{id}" {placing}/>' for id in ids]
    pictures = page.evaluate(SHADES, [f"{start}{use}</svg>" for use in uses])
    shades = {id: bytes(map(int, picture.split())) for id, picture in zip(ids, pictures, strict=True)}
    return min(
        (sum(abs(a - b) > 60 for a, b in zip(shades[one], shades[other], strict=True)), one, other)
        for one, other in combinations(ids, 2)
    )


@pytest.fixture(scope="module")
def blank_page(browser):
    page = browser.new_page()
    yield page
    page.close()


@pytest.mark.parametrize("name", SETS)
def test_pieces_can_be_told_apart_without_their_colours(blank_page, name):
    game, pieces, *size = SETS[name]
    sprites = render_to_string(f"games/{game}/pieces.html", {"art": display_of(game).pieces()})
    least = least_difference(blank_page, sprites, [f"{game}-{piece}" for piece in pieces], *size)
    assert least[0] >= LEAST_PIXELS, least


def test_the_comparison_does_notice_pieces_that_differ_in_colour_alone(blank_page):
    discs = '<circle id="yellow" r="20" fill="#f7cf1d"/><circle id="blue" r="20" fill="#163f94"/>'
    assert least_difference(blank_page, discs, ["yellow", "blue"], 20, 20)[0] == 0


def test_a_kezao_card_carries_the_sign_of_each_of_its_colours_and_no_other():
    painted = dict(display_of("kezao").pieces()["cards"])
    for card in kezao.DECK:
        assert sorted(re.findall(r"#kezao-mark-(\w+)", painted.get(card.id, ""))) == sorted(card.colours)
