"""Coloretto: add a card to a row, or take a row. Three colours count plus, the others minus."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from games.rules.chance import Chance
from games.rules.coloretto.cards import COLOURS, GOLDEN_JOKER, collect, deck, in_order
from games.rules.coloretto.scoring import TABLES, tally
from games.rules.coloretto.values import (
    AnyEvent,
    Discarded,
    Draw,
    Drew,
    GoldenCardWon,
    LastRoundCame,
    Move,
    Place,
    Placed,
    RoundStarted,
    Row,
    State,
    Take,
    Took,
    View,
)
from games.rules.game import (
    NOT_YOUR_TURN,
    Action,
    Event,
    FaceUp,
    Game,
    IllegalMove,
    OptionValue,
    Prompt,
    Sharing,
    Step,
    Table,
    require,
)
from games.rules.seats import clockwise_from, deal, left_of, with_item

COLOURS_USED = {2: 5, 3: 6, 4: 7, 5: 7}


class Coloretto(Game[State, Move, View]):
    key = "coloretto"
    seats = range(2, 6)
    sharing = Sharing.TAKING_TURNS
    state_type, move_type, event_type = State, Move, AnyEvent

    def options(self, seats: int, live: bool) -> Mapping[str, Sequence[OptionValue]]:
        return {"table": tuple(TABLES), "golden_joker": (False, True)}

    def start(self, table: Table, chance: Chance) -> Step[State]:
        golden_joker = bool(table.options["golden_joker"])
        drawn_colours = chance.shuffled(COLOURS)[: COLOURS_USED[table.seats]]
        colours = tuple(colour for colour in COLOURS if colour in drawn_colours)
        starting_cards = deal(drawn_colours, table.seats, 2 if table.seats == 2 else 1)
        cards = deck(colours, golden_joker)
        for card in sum(starting_cards, ()):
            cards.remove(card)
        state = State(
            table=str(table.options["table"]),
            golden_joker=golden_joker,
            colours=colours,
            pile=chance.shuffled(cards),
            rows=_empty_rows(table.seats),
            drawn=None,
            collections=tuple(collect({}, held) for held in starting_cards),
            out=(),
            discarded=(),
            last_round=False,
            turn=table.starter,
            turns=0,
        )
        return Step(state, [RoundStarted(table.starter)])

    def apply(self, state: State, action: Action[Move], chance: Chance) -> Step[State]:
        require(action.seat == state.turn, NOT_YOUR_TURN)
        match action.move, state.drawn:
            case Draw(), None:
                return _draw(state, action.seat)
            case Take(row), None:
                return _take(state, action.seat, row)
            case Place(row), str(card):
                return _place(state, action.seat, card, row)
        raise IllegalMove("place_the_card" if state.drawn else "draw_first")

    def prompts(self, state: State) -> Sequence[Prompt]:
        if state.turn is None:
            return ()
        return (Prompt(state.turn, turn=state.turns, decision=2 * state.turns + bool(state.drawn)),)

    def view(self, state: State, seat: int | None) -> View:
        return View(
            seat=seat,
            turn=state.turn,
            table=state.table,
            golden_joker=state.golden_joker,
            colours=state.colours,
            rows=state.rows,
            drawn=state.drawn,
            pile=len(state.pile),
            last_round=state.last_round,
            # A database may hand back the keys of a JSON object in any order.
            collections=tuple(in_order(collection) for collection in state.collections),
            out=state.out,
            discarded=state.discarded,
        )

    def face_up(self, state: State) -> FaceUp[View]:
        return FaceUp(self.view(state, None), state.pile)

    def legal_moves(self, view: View) -> Sequence[Move]:
        if view.turn is None or view.seat != view.turn:
            return ()
        places = [Place(number) for number, row in enumerate(view.rows) if row.has_room]
        if view.drawn:
            return places
        takes = [Take(number) for number, row in enumerate(view.rows) if row.cards]
        return [Draw(), *takes] if places else takes

    def scores(self, state: State) -> Sequence[int]:
        return [tally(collection, state.colours, state.table).total for collection in state.collections]

    def is_over(self, state: State) -> bool:
        return state.turn is None


def cards_under_last_round_card(golden_joker: bool) -> int:
    return 16 if golden_joker else 15


def _empty_rows(seats: int) -> tuple[Row, ...]:
    return tuple(Row(capacity) for capacity in ((1, 2, 3) if seats == 2 else (3,) * seats))


def _row_on_table(state: State, number: int) -> Row:
    require(0 <= number < len(state.rows), "no_such_row")
    require(not state.rows[number].taken, "row_taken")
    return state.rows[number]


def _top_card(state: State) -> tuple[str, Step[State]]:
    turns_up = len(state.pile) == cards_under_last_round_card(state.golden_joker)
    rest = replace(state, pile=state.pile[1:], last_round=state.last_round or turns_up)
    return state.pile[0], Step(rest, [LastRoundCame()] if turns_up else [])


def _draw(state: State, seat: int) -> Step[State]:
    require(any(row.has_room for row in state.rows), "rows_full")
    card, step = _top_card(state)
    return Step(replace(step.state, drawn=card), [*step.events, Drew(seat, card)])


def _place(state: State, seat: int, card: str, number: int) -> Step[State]:
    row = _row_on_table(state, number)
    require(row.has_room, "row_full")
    rows = with_item(state.rows, number, replace(row, cards=(*row.cards, card)))
    return _end_turn(replace(state, rows=rows, drawn=None), seat).after(Placed(seat, card, number))


def _take(state: State, seat: int, number: int) -> Step[State]:
    row = _row_on_table(state, number)
    require(row.cards, "row_empty")
    won = list(row.cards)
    events: list[Event] = [Took(seat, number, row.cards)]
    if GOLDEN_JOKER in row.cards:
        card, step = _top_card(state)
        state = step.state
        won.append(card)
        events += [*step.events, GoldenCardWon(seat, card)]
    state = replace(
        state,
        rows=with_item(state.rows, number, Row(row.capacity, taken=True)),
        collections=with_item(state.collections, seat, collect(state.collections[seat], won)),
        out=(*state.out, seat),
    )
    return _end_turn(state, seat).after(*events)


def _end_turn(state: State, seat: int) -> Step[State]:
    seats = len(state.collections)
    state = replace(state, turns=state.turns + 1)
    still_in = [other for other in clockwise_from(left_of(seat, seats), seats) if other not in state.out]
    return Step(replace(state, turn=still_in[0])) if still_in else _end_round(state, seat)


def _end_round(state: State, last_taker: int) -> Step[State]:
    left_over = tuple(card for row in state.rows for card in row.cards)
    state = replace(
        state,
        rows=_empty_rows(len(state.collections)),
        out=(),
        discarded=state.discarded + left_over,
        turn=None if state.last_round else last_taker,
    )
    step = Step(state, [] if state.last_round else [RoundStarted(last_taker)])
    return step.after(Discarded(left_over)) if left_over else step
