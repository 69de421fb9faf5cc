"""Reviews, whose tasks these tests run, double or lose by hand."""

import json
from random import Random

import msgspec
import pytest
from django.test import Client

from accounts import limits
from games import schedule, tasks
from games.bots import appraise, hindsight
from games.models import Match, Pace, Review
from games.moderation import matches
from games.moderation.interventions import Intervention
from games.play.child import ChildFailed, ChildGone
from games.play.reading import look_back
from games.players import withdrawing
from games.reviews import working_out
from games.rules.kezao.cards import DECK
from games.rules.kezao.dice import Rule
from games.rules.registry import GAMES
from tests.matches import Table
from tests.safety.test_limits import assert_told, use_up
from tests.specimens import GAMES_OF_TURNS, knowledge_of


class Queue(list):
    """The bots' queue. The child's work is done in this process, on a small budget."""

    fault = None

    def enqueue(self, task, *arguments, queue):
        assert (task, queue) == (schedule.REVIEW, schedule.QUEUE_BOTS)
        self.append(arguments)

    def run(self, function, *arguments):
        if self.fault:
            raise self.fault
        return function(*arguments)

    def work(self, slices=1000):
        while self and (slices := slices - 1) >= 0:
            tasks.review(*self.pop(0))


@pytest.fixture(autouse=True)
def queue(monkeypatch):
    queue = Queue()
    monkeypatch.setattr(working_out, "enqueue", queue.enqueue)
    monkeypatch.setattr(working_out.child, "run", queue.run)
    monkeypatch.setattr(hindsight, "appraise", lambda game, view, luck: appraise(game, view, luck, 0.05))
    return queue


@pytest.fixture
def review_of(client, queue):
    def review_of(match):
        Review.objects.all().delete()
        ask(client, match)
        queue.work()
        return Review.objects.get(stage="ready")

    return review_of


def ask(client, match, seat=0):
    return client.post(f"{match.url}review/", {"seat": seat})


def resigned(player, rival, **terms):
    table = Table("kakuzu", player, rival, **terms)
    table.resign(rival)
    return table


@pytest.mark.parametrize("game", GAMES_OF_TURNS)
def test_what_was_hidden_does_not_change_a_review(game, finished, review_of):
    match, rules, luck = finished(game), GAMES[game], Random(0)
    found = review_of(match).result
    disguise, changed = knowledge_of(game).disguise, 0
    for step in match.moves.all():
        state = msgspec.convert(step.state, rules.state_type)
        changed += (other := disguise(state, 0, luck)) != state
        match.moves.filter(pk=step.pk).update(state=msgspec.to_builtins(other))
    Match.objects.update(seed="ab" * 32)
    assert changed > match.steps / 3
    assert found["findings"]
    assert review_of(match).result == found


@pytest.mark.parametrize("game", GAMES_OF_TURNS)
def test_each_finding_leads_to_its_position_in_the_replay_for_its_player_alone(
    game, finished, review_of, client
):
    match, rules = finished(game), GAMES[game]
    findings = review_of(match).findings
    told = client.get(f"{match.url}review/").context["findings"]
    rival = Client()
    rival.force_login(match.seats.get(position=1).user)
    assert 1 <= len(findings) <= 3
    for finding, words in zip(findings, told, strict=True):
        before, made = match.moves.filter(number__in=(finding.step - 1, finding.step))
        view = rules.view(msgspec.convert(before.state, rules.state_type), 0)
        assert (made.seat, made.move) == (0, finding.played)
        assert finding.played != finding.better
        assert finding.better in msgspec.to_builtins(rules.legal_moves(view))
        assert words["link"] == f"{match.url}replay/?move={before.number}&seat=0"
        page = client.get(words["link"]).text
        assert words["better"] in page.partition('id="advice"')[2]
        assert page.count("data-advised") == 1
        assert 'id="advice"' not in rival.get(words["link"]).text


def test_moves_that_the_stand_in_made_and_forced_ones_are_not_judged(finished, review_of):
    match = finished("sticks")
    first = review_of(match)
    assert first.result["decisions"] == 8
    match.moves.filter(number=(worst := first.findings[0].step)).update(by="stand-in")
    second = review_of(match)
    assert second.result["decisions"] == 7
    assert worst not in [finding.step for finding in second.findings]


@pytest.mark.parametrize("pace", Pace)
def test_kezaos_times_and_mistakes_agree_with_the_closed_throws(pace, finished, review_of):
    match = finished("kezao", pace=pace)
    thrown = [event["outcome"] for step in match.moves.all() for event in step.events if "outcome" in event]
    played, wrong, times = {}, {}, {}
    for outcome in thrown:
        rule = msgspec.convert(outcome["rule"], Rule)
        kind = " ".join(["with"] * len(rule.with_) + ["without"] * len(rule.without))
        for place, card in enumerate(card for card in outcome["cards"] if card["seat"] == 0):
            played[kind] = played.get(kind, 0) + 1
            if not rule.admits(DECK[card["card"]]):
                wrong[kind] = wrong.get(kind, 0) + 1
            elif not place:
                times.setdefault(kind, []).append(card["ms"])
    tallies = review_of(match).result["tallies"]
    assert times
    assert wrong
    assert {tally["kind"]: tally["answers"] for tally in tallies if tally["answers"]} == played
    assert {tally["kind"]: len(tally["wrong"]) for tally in tallies if tally["wrong"]} == wrong
    assert {tally["kind"]: tally["best_ms"] for tally in tallies if tally["best_ms"] is not None} == {
        kind: min(each) for kind, each in times.items()
    }


def test_a_wrong_card_and_a_pass_with_a_fitting_one_lead_to_the_replay(finished, review_of, client):
    match = finished("kezao")
    tallies = review_of(match).result["tallies"]
    wrong, missed = ([step for tally in tallies for step in tally[fault]] for fault in ("wrong", "missed"))
    assert {match.moves.get(number=step).move["type"] for step in wrong} == {"play"}
    assert {match.moves.get(number=step).move["type"] for step in missed} == {"pass"}
    page = client.get(f"{match.url}review/").text
    assert all(f"replay/?move={step}&amp;" in page for step in (wrong[0], missed[0] - 1))


def test_a_doubled_click_and_a_doubled_task_make_one_review_once(finished, client, queue):
    match = finished("sticks")
    assert [ask(client, match).status_code for _ in range(2)] == [302, 302]
    assert (Review.objects.count(), len(queue)) == (1, 1)
    queue.append(queue[0])
    queue.work(2)
    assert (Review.objects.get().slices_done, len(queue)) == (1, 1)
    queue.work()
    ask(client, match)
    assert (Review.objects.get().stage, queue) == ("ready", [])


def test_of_two_workers_on_one_slice_only_one_goes_on(finished, client, queue, monkeypatch):
    ask(client, finished("sticks"))
    twins = [queue[0]]

    def run(*arguments):
        if twins:
            tasks.review(*twins.pop())
        return queue.run(*arguments)

    monkeypatch.setattr(working_out.child, "run", run)
    queue.work(1)
    assert (Review.objects.get().slices_done, len(queue)) == (1, 1)


def test_however_many_reviews_wait_a_bot_has_one_slice_ahead_of_it(finished, client, queue):
    matches = [finished("sticks") for _ in range(3)]
    for match in matches:
        ask(client, match)
    assert "2 reviews come before yours" in client.get(f"{matches[2].url}review/").text
    while queue:
        assert len(queue) == 1
        queue.work(1)
    assert [review.stage for review in Review.objects.all()] == ["ready"] * 3


def test_the_bar_advances_and_a_lost_task_loses_no_work(finished, review_of, client, queue, time):
    whole = review_of(match := finished("sticks")).result
    Review.objects.all().delete()
    ask(client, match)
    queue.work(5)
    queue.clear()
    assert 'max="56" value="5"' in client.get(f"{match.url}review/").text
    tasks.resume_reviews()
    assert queue == []
    time.jump(seconds=working_out.LOST_AFTER.seconds)
    tasks.resume_reviews()
    assert queue == [(Review.objects.get().pk, 5)]
    queue.work()
    assert Review.objects.get().result == whole


@pytest.mark.parametrize("fault", [ChildFailed, ChildGone])
def test_a_review_that_cannot_be_done_says_so_and_can_be_asked_for_again(
    fault, finished, client, queue, time
):
    ask(client, match := finished("sticks"))
    queue.fault = fault
    for _ in range(working_out.MOST_RESTARTS + 1):
        queue.work()
        time.jump(minutes=1)
        tasks.resume_reviews()
    assert "You can ask again" in client.get(f"{match.url}review/").text
    queue.fault = None
    ask(client, match)
    queue.work()
    assert Review.objects.get().stage == "ready"


def test_a_review_is_for_ones_own_seats_once_the_match_is_over(client, player, rival, outsider, queue):
    table = Table("kakuzu", player, rival, companions=["Léa"], public=True)
    mine = table.seen().screen
    client.force_login(player)
    assert ask(client, table).status_code == 409
    for seat in mine:
        client.post(f"{table.url}resign/", {"seat": seat})
    assert {seat: ask(client, table, seat).status_code for seat in (0, 1, 2, "x")} == {
        seat: 302 if seat in mine else 403 for seat in (0, 1, 2, "x")
    }
    queue.work()
    assert "no decision of your own" in client.get(f"{table.url}review/?seat={mine[1]}").text
    client.force_login(outsider)
    assert [client.get(f"{table.url}review/{query}").status_code for query in ("", "?seat=0")] == [403, 403]
    assert "review/" not in client.get(table.url).text + client.get(f"{table.url}replay/").text


def test_requests_have_their_limits(client, player, rival, queue):
    client.force_login(player)
    *allowed, extra = (resigned(player, rival) for _ in range(limits.WAITING_REVIEWS.most + 1))
    assert {ask(client, table).status_code for table in allowed} == {302}
    assert_told(ask(client, extra), limits.WAITING_REVIEWS)
    queue.work()
    limits.REVIEWS.forget(player.pk)
    use_up(limits.REVIEWS, player.pk)
    assert_told(ask(client, extra), limits.REVIEWS)
    assert ask(client, allowed[0]).status_code == 302


def test_a_review_is_in_my_data_and_goes_with_my_account(finished, review_of, client, queue):
    match = finished("sticks")
    result = review_of(match).result
    [exported] = json.loads(client.get("/settings/data/").getvalue())["reviews"]
    assert (exported["match"], exported["findings"]) == (match.id, result["findings"])
    ask(client, finished("sticks"))
    withdrawing.erase(match.viewer.pk)
    queue.work()
    assert not Review.objects.exists()


def test_the_result_and_the_history_lead_to_the_replay_and_the_review(finished, client):
    match = finished("sticks")
    for page in (match.url, "/history/"):
        assert all(f'href="{match.url}{path}/"' in client.get(page).text for path in ("replay", "review"))


def test_whoever_was_handed_a_seat_answers_only_for_the_moves_since(player, rival, third, moderator):
    table, order = Table("coloretto", player, rival), Intervention(moderator, "Bell")
    table.play_turn(player)
    table.play_turn(rival)
    handed_at = table.match.steps
    matches.hand_over(order, table.id, 0, third)
    table.play_turn(third)
    matches.give_time(order, table.id, 60, seat=1)
    table.resign(rival)
    past = look_back(table.id, third.pk)
    assert min(past.own_moves(1)) < handed_at < min(past.own_moves(0))
