"""Who may use each URL, by its name. A new URL needs a row here, which `test_who_may` then holds it to.

The table in these URLs is private, and its match is under way. `player` hosts it, `guest` sits at it, and so
did `banned`. `borrower` has opened the link to the guest's seat that the host reissued. Getting in means any
answer but 401, 403, 404 or the login page.
"""

from dataclasses import dataclass, field

OWNER = {"owner"}
DESK = OWNER | {"moderator"}
HOST = {"player"}
SEATED = HOST | {"guest", "borrower"}
PUPIL = {"guest"}
ACCOUNTS = DESK | HOST | {"outsider"}
LOGGED_IN = ACCOUNTS | {"guest"}
ANYONE = LOGGED_IN | {"visitor", "banned", "borrower"}
NOBODY = set()


@dataclass
class Row:
    """For a URL that needs more than the set of those who get in."""

    who: set
    post: set | None = None  # if a POST admits others than a GET
    body: dict = field(default_factory=dict)
    parts: dict = field(default_factory=dict)  # of the URL, in place of the scene's own


WHO_MAY = {
    # The front door
    "healthz": ANYONE,
    "home": ANYONE,
    "invitation": ANYONE,
    "enter_code": ANYONE,
    "rules": ANYONE,
    "tutorial": ANYONE,
    "manifest": ANYONE,
    "choose_language": Row(ANYONE, body={"language": "fr"}),
    "unsubscribe": ANYONE,
    "refuse_invitations": ANYONE,
    "card": ANYONE,
    "become_owner": NOBODY,  # since the site has one
    "restore": NOBODY,  # likewise
    "become_guest": Row(ANYONE, body={"name": "Zoé"}),
    "come_in": NOBODY,  # without the right key
    "back_to_seat": NOBODY,  # likewise
    "account_signup": Row(ANYONE - PUPIL, post=ANYONE),  # A pupil is led to a page that refuses.
    "account_login": ANYONE,
    "account_logout": ANYONE,
    "account_inactive": ANYONE,
    "account_confirm_email": ANYONE,
    "account_reset_password": ANYONE,
    "account_reset_password_done": ANYONE,
    "account_reset_password_from_key": ANYONE,
    # One's own things
    "history": LOGGED_IN,
    "inbox": LOGGED_IN,
    "waiting": LOGGED_IN,
    "animal": LOGGED_IN,
    "next_match": LOGGED_IN,
    "messages": LOGGED_IN,
    "new_table": LOGGED_IN,
    "length": LOGGED_IN,
    "play_now": LOGGED_IN,
    "settings": LOGGED_IN,
    "holiday": LOGGED_IN,
    "end_holiday": LOGGED_IN,
    "service_worker": ANYONE,
    "push_key": LOGGED_IN,
    "push_on": LOGGED_IN,
    "push_off": LOGGED_IN,
    "push_others_off": LOGGED_IN,
    "push_test": LOGGED_IN,
    "rename": LOGGED_IN - PUPIL,
    "blocks": LOGGED_IN,
    "account_email": LOGGED_IN,
    "try_address_again": LOGGED_IN,
    "log_out_everywhere": LOGGED_IN,
    "download_data": LOGGED_IN,
    "delete_account": LOGGED_IN - PUPIL,
    "become_account": LOGGED_IN - PUPIL,
    "account_change_password": ACCOUNTS,
    "account_set_password": ACCOUNTS,
    "tokens": ACCOUNTS,
    "revoke_token": ACCOUNTS,
    "leaderboard": ACCOUNTS,
    "profile": Row(ACCOUNTS, parts={"player": "ana"}),
    # A group
    "groups": LOGGED_IN,
    "group": PUPIL | DESK,
    "group_season": Row(PUPIL | DESK, parts={"number": 1}),
    "member_is_here": PUPIL | DESK,
    "group_invitation": ANYONE,
    "leave_group": LOGGED_IN,
    "new_group": DESK,
    "edit_group": DESK,
    "new_season": DESK,
    "group_members": DESK,
    "group_link": DESK,
    "group_act": Row(DESK, parts={"action": "reissue"}),
    "group_lesson": DESK,
    "group_deal": DESK,
    "group_tables": DESK,
    "group_table": DESK,
    "group_all": Row(DESK, parts={"action": "end"}),
    "finish_lesson": DESK,
    "classroom": PUPIL,
    "pupil_is_here": PUPIL,
    # A tournament, which `player` organises and `guest` has joined
    "tournaments": LOGGED_IN,
    "new_tournament": ACCOUNTS,
    "tournament_call": LOGGED_IN,
    "tournament_invitation": ANYONE,
    "tournament": HOST | PUPIL | DESK,
    "tournament_now": HOST | PUPIL | DESK,
    "tournament_withdraw": HOST | PUPIL | DESK,
    "tournament_settings": HOST | DESK,
    "tournament_players": HOST | DESK,
    "tournament_check_in": HOST | DESK,
    "tournament_draft": HOST | DESK,
    "tournament_start": HOST | DESK,
    "tournament_all": Row(HOST | DESK, parts={"action": "end"}),
    "tournament_close": HOST | DESK,
    "tournament_projector": HOST | PUPIL | DESK,
    "tournament_results": HOST | PUPIL | DESK,
    "tournament_standings_csv": HOST | PUPIL | DESK,
    "tournament_matches_csv": HOST | PUPIL | DESK,
    # A table
    "table": SEATED,
    "whole_table_events": SEATED,
    "table_events": SEATED,
    "table_log": SEATED,
    "replay": SEATED,
    "replay_moment": SEATED,
    "earlier": SEATED,
    "earlier_moment": SEATED,
    "since_your_move": SEATED,
    "review": SEATED,
    "fairness": SEATED,
    "download_record": SEATED,
    "move": SEATED,
    "come_back": SEATED,
    "resign": SEATED,
    "rematch": SEATED,
    "propose": Row(SEATED, body={"wish": "pause"}),
    "decline": SEATED,
    "note": SEATED & LOGGED_IN,
    "pencil_marks": Row(SEATED & LOGGED_IN, body={"marks": "{}"}),
    "dismiss_coach": SEATED,
    "set_reloading": SEATED,
    "end_practice": SEATED,
    "chat": SEATED,
    "chat_panel": SEATED,
    "read_chat": Row(SEATED, body={"line": "1"}),
    "say": Row(SEATED, body={"text": "Hello"}),
    "report_match": Row(SEATED, body={"reason": "Slow"}),
    "report_person": Row(SEATED, body={"reason": "Rude"}),
    "report_line": Row(SEATED, body={"reason": "Rude"}),
    "block": SEATED & LOGGED_IN,
    "join": SEATED,
    "leave": SEATED,
    "invite": Row(HOST, body={"name": "dan"}),
    "invite_by_mail": Row(HOST, body={"address": "eve@example.org"}),
    "reissue_link": HOST,
    "add_bot": Row(SEATED, post=HOST),
    "remove": Row(SEATED, post=HOST),
    "name_starter": Row(SEATED, post=HOST),
    "set_handicap": Row(SEATED, post=HOST, body={"handicap": "deal 1 4"}),
    "ready": SEATED,
    "start": Row(SEATED, post=HOST),
    "add_companion": Row(SEATED, body={"name": "Léa"}),
    "take_device": SEATED,
    # The desk
    "admin:login": DESK,
    "admin:logout": ANYONE,
    "admin:index": DESK,
    "admin:jsi18n": DESK,
    "admin:mail": OWNER,
    "admin:games_match_changelist": DESK,
    "admin:games_match_change": DESK,
    "admin:games_match_act": Row(DESK, parts={"action": "pause"}, body={"reason": "Lunch"}),
    "admin:accounts_user_changelist": DESK,
    "admin:accounts_user_change": DESK,
    "admin:accounts_user_act": Row(DESK, parts={"action": "warn"}, body={"reason": "Rude"}),
    "admin:games_report_changelist": DESK,
    "admin:games_report_change": DESK,
    "admin:games_report_act": Row(DESK, parts={"action": "close_report"}, body={"reason": "Fine"}),
    "admin:games_schoolclass_changelist": DESK,
    "admin:games_schoolclass_change": DESK,
    "admin:games_schoolclass_act": Row(DESK, parts={"action": "delete_class"}),
    "admin:class_names": DESK,
    "admin:class_cards": DESK,
    "group_names": DESK,
    "group_cards": DESK,
    "admin:class_deal": DESK,
    "admin:class_tables": DESK,
    "admin:class_all": Row(DESK, parts={"action": "end"}),
    "admin:games_logentry_changelist": DESK,
    "backup": OWNER,
    "download_backup": OWNER,
    "admin:accounts_site_changelist": OWNER,
    # The API, for which a guest has no token
    "api-1:api-root": NOBODY,
    "api-1:openapi-json": ANYONE,
    "api-1:open_table": Row(ACCOUNTS, body={"game": "sticks", "seats": 3}),
    "api-1:list_matches": ACCOUNTS,
    "api-1:get_match": SEATED & ACCOUNTS,
    "api-1:events": SEATED & ACCOUNTS,
    "api-1:record": SEATED & ACCOUNTS,
    "api-1:join": SEATED & ACCOUNTS,
    "api-1:move": Row(SEATED & ACCOUNTS, body={"move": {"type": "draw"}, "version": 0}),
    "api-1:resign": SEATED & ACCOUNTS,
    "api-1:come_back": SEATED & ACCOUNTS,
    "api-1:propose": Row(SEATED & ACCOUNTS, body={"wish": "pause"}),
    "api-1:decline": SEATED & ACCOUNTS,
    "api-1:invite": Row(HOST, body={"name": "dan"}),
    "api-1:open_tournament": Row(
        ACCOUNTS, body={"name": "Cup", "games": ["kakuzu"], "format": "swiss", "table_size": 2, "rounds": 3}
    ),
    "api-1:me": ACCOUNTS,
    "api-1:push": ACCOUNTS,
    "api-1:holiday": Row(ACCOUNTS, body={"until": None}),
    "api-1:list_tournaments": ACCOUNTS,
    "api-1:get_tournament": HOST | DESK,
    "api-1:join_tournament": HOST | DESK,
    "api-1:withdraw": HOST | DESK,
    "api-1:start": HOST | DESK,
    "api-1:standings_sheet": HOST | DESK,
}
