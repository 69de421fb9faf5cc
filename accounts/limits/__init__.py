"""The site's limits. `docs/running/security.md` states them, and a test keeps the two alike."""

from django.utils.translation import gettext_lazy as _

from accounts.limits.counting import Cap, Rate

MINUTE, HOUR = 60, 3600

# These limits count for each network address, with room for a class of thirty behind one.
SIGN_UPS = Rate("sign-ups", 150, 10 * MINUTE, _("Too many sign-ups came from your network."), shared=True)
NEW_GUESTS = Rate(
    "new guests", 100, 10 * MINUTE, _("Too many new guests came from your network."), shared=True
)
LOGINS = Rate("logins", 300, 5 * MINUTE, _("Too many logins came from your network."), shared=True)
FAILED_LOGINS = Rate(
    "failed logins", 150, 5 * MINUTE, _("Too many failed login attempts came from your network."), shared=True
)
WRONG_TABLE_CODES = Rate(
    "wrong table codes", 100, 10 * MINUTE, _("Too many wrong codes came from your network."), shared=True
)
WRONG_CARDS = Rate(
    "wrong card codes", 150, 5 * MINUTE, _("Too many wrong codes came from your network."), shared=True
)
NEW_PUZZLES = Rate("new puzzles", 200, 10 * MINUTE, _("Your network has asked for many new puzzles."))
PUZZLE_TRIES = Rate("puzzles begun", 600, 10 * MINUTE, _("Your network has begun many puzzles."))

# This limit counts for each name, wherever the guesses come from.
WRONG_PASSWORDS = Rate(
    "wrong passwords",
    10,
    5 * MINUTE,
    _("Too many failed login attempts were made for this name."),
    shared=True,
)

# These limits count for each user.
MOVES = Rate("moves", 3000, MINUTE, _("You are playing faster than the site allows."))
REFUSED_MOVES = Rate("refused moves", 150, 10, _("Too many of your moves were refused."))
NEW_TABLES = Rate("new tables", 60, 5 * MINUTE, _("You have opened many tables in a short time."))
NEW_TOURNAMENTS = Rate("new tournaments", 20, HOUR, _("You have opened many tournaments in a short time."))
PAIRINGS = Rate("pairings", 60, 10 * MINUTE, _("You have paired many rounds in a short time."))
HOLIDAYS = Rate("holidays", 20, HOUR, _("You have changed your holiday many times in a short time."))
INVITATIONS = Rate("invitations", 60, 10 * MINUTE, _("You have sent many invitations in a short time."))
MAIL_INVITATIONS = Rate(
    "invitations by mail", 20, 24 * HOUR, _("You have sent many invitations by mail today."), shared=True
)
PROPOSALS = Rate("proposals", 30, 5 * MINUTE, _("You have made many proposals in a short time."))
CHAT_LINES = Rate("chat lines", 30, MINUTE, _("You have said a lot in a short time."))
PENCIL_MARKS = Rate("pencil marks", 600, MINUTE, _("You have pencilled a lot in a short time."))
REPORTS = Rate("reports", 20, HOUR, _("You have sent many reports in a short time."))
FORECASTS = Rate("length forecasts", 120, MINUTE, _("You have asked for many lengths in a short time."))
DOWNLOADS = Rate("data downloads", 10, HOUR, _("You have downloaded your data many times."))
HINTS = Rate("hints", 30, MINUTE, _("You have asked for many hints in a short time."))
REVIEWS = Rate("reviews", 30, HOUR, _("You have asked for many reviews in a short time."))
PUSH_SUBSCRIPTIONS = Rate(
    "push subscriptions", 60, 10 * MINUTE, _("You have turned notifications on many times.")
)
PUSH_TESTS = Rate("test notifications", 10, 10 * MINUTE, _("You have sent many tests in a short time."))
WAITING_REVIEWS = Cap(
    "waiting reviews", 3, _("You have %(most)d reviews being worked out. Ask again when one is ready.")
)
UNFINISHED_TABLES = Cap(
    "unfinished tables", 100, _("You host %(most)d unfinished tables. Finish or leave one to open another.")
)
UNFINISHED_TOURNAMENTS = Cap(
    "unfinished tournaments",
    20,
    _("You organise %(most)d unfinished tournaments. Finish or cancel one to open another."),
)
STREAMS = Cap(
    "open streams", 30, _("You are following %(most)d tables at once. Close one to follow this one.")
)

# Accounts cost nothing to make, and a flood of mail would get the site's own turned away as spam.
ALL_MAIL_INVITATIONS = Rate(
    "all invitations by mail", 300, 24 * HOUR, _("This site has sent many invitations today."), shared=True
)

# allauth limits these forms by itself, and the rates are in its notation.
ALLAUTH: dict[str, str | None] = {
    "change_password": "5/m/user",
    "reauthenticate": "10/m/user",
    "manage_email": "10/m/user",
    "reset_password": "60/m/ip,5/m/key",
    "reset_password_from_key": "120/m/ip",
    "verification_mail": "1/m/key,10/h/key,10/h/user",
    # This limit drops the mail without a word, so the adapter applies `verification_mail` instead.
    "confirm_email": None,
    # The site's own limits replace these three. allauth's refuse whoever waits a second for its lock, as a
    # whole class logging in would, and count wrong passwords anew for each Host header.
    "signup": None,
    "login": None,
    "login_failed": None,
}
