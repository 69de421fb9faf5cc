"""Django's settings. What an operator may set is in `docs/running/settings.md`."""

from datetime import datetime
from pathlib import Path
from urllib.parse import urlsplit

from csp.constants import NONE, SELF

from accounts import limits
from config import __version__, environment
from config.running.addresses import advise_on_host
from config.web import catalogues

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates, static files and translations inside this package.
_ASSETS = _PACKAGE.parent if (_PACKAGE.parent / "manage.py").exists() else _PACKAGE

TABLEE_DATA = environment.open_data_folder()
TABLEE_VERSION = __version__
# The zone is read here, since Django is about to make the process's zone UTC.
TABLEE_MACHINE_ZONE = datetime.now().astimezone().tzinfo
TABLEE_BOT_DELAY = environment.number("TABLEE_BOT_DELAY", 1)
TABLEE_RATE_LIMITS = environment.switch("TABLEE_RATE_LIMITS")
TABLEE_PROXIES = environment.proxies()
REDIS_URL = environment.url("REDIS_URL", ("redis", "rediss"), "redis://localhost:6379/0")

# `serve` notes its address there, so that other commands write the same links.
SERVED_URL_FILE = TABLEE_DATA / "served_url"
SITE_URL = environment.site_url() or (
    SERVED_URL_FILE.read_text() if SERVED_URL_FILE.exists() else "http://127.0.0.1:8000"
)
_SITE = urlsplit(SITE_URL)

DEBUG = False
SECRET_KEY = environment.secret_key(TABLEE_DATA)
ALLOWED_HOSTS = [_SITE.netloc.removesuffix(f":{_SITE.port}"), *environment.LOOPBACK_HOSTS]
CSRF_TRUSTED_ORIGINS = [SITE_URL]
CSRF_FAILURE_VIEW = "config.web.errors.csrf_failure"
# These three are on only with https, since they would lock out a home network's plain HTTP.
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _SITE.scheme == "https"
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if SECURE_SSL_REDIRECT else 0
_HSTS = environment.choice("TABLEE_HSTS", "host", "subdomains", "preload")
SECURE_HSTS_INCLUDE_SUBDOMAINS, SECURE_HSTS_PRELOAD = _HSTS != "host", _HSTS == "preload"
# Django advises both, but a club's other sites may be plain HTTP.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
SECURE_SSL_HOST = _SITE.netloc
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
# `config.asgi` has put the client's address in REMOTE_ADDR, so nothing else reads X-Forwarded-For.
ALLAUTH_TRUSTED_PROXY_COUNT = NINJA_NUM_PROXIES = 0
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024
# Only a backup may be larger. It is kept in the data folder, since the system's own may be in memory.
TABLEE_LARGEST_UPLOAD = 500 * 2**20
FILE_UPLOAD_TEMP_DIR = TABLEE_DATA
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

INSTALLED_APPS = [
    "config",
    "accounts",
    "games",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "allauth",
    "allauth.account",
]
MIDDLEWARE = [
    "config.web.headers.assume_https",
    "config.web.headers.finish_headers",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "games.tables.shortcut.for_known_players",
    "config.web.compression.Middleware",
    "config.web.static_files.serve_versioned",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "config.web.middleware.refuse_large_bodies",
    "config.web.middleware.redirect_whole_page",
    "config.web.odd_bytes.RefuseNulInBody",
    "accounts.login.guest_browsers.remember_guests",
    "accounts.middleware.follow_player",
    "games.guests.lent_seats.SitInLentSeat",
]
ROOT_URLCONF = "config.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["accounts.templatetags.isolation"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "games.home.waiting.waiting_in_context",
                "games.moderation.views.messages.unread_in_context",
                "games.tournaments.calling.call_in_context",
                "games.players.signing_up.site_in_context",
                "games.guests.lent_seats.lent_seat_in_context",
            ],
        },
    }
]
FORM_RENDERER = "config.web.forms.Renderer"

DATABASES = {"default": environment.database(TABLEE_DATA)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
# No cache depends on Redis.
CACHES = {
    # Every process shares this cache, which counts logins and sign-ups.
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "cache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    },
    # This cache counts what players do, since a move can spare no SQL.
    # When it is full, the least recently used entries go.
    "process": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    },
    # This cache notes the timers that are set. It is small, as expired entries stay until it is full.
    "timers": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "timers",
        "OPTIONS": {"MAX_ENTRIES": 1000},
    },
}

STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
STORAGES = {"staticfiles": {"BACKEND": "config.web.static_files.Storage"}}
WHITENOISE_USE_FINDERS = True

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("fr", "Français")]
LOCALE_PATHS = [catalogues.compiled(_ASSETS / "locale", TABLEE_DATA / "locale")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
LANGUAGE_COOKIE_HTTPONLY = True
LANGUAGE_COOKIE_SAMESITE = "Lax"
LANGUAGE_COOKIE_SECURE = SESSION_COOKIE_SECURE
TIME_ZONE = "UTC"

_MAIL = environment.mail()
globals().update(_MAIL)
DEFAULT_FROM_EMAIL = environment.mail_sender(_MAIL.get("EMAIL_HOST_USER"), SITE_URL)
EMAIL_TIMEOUT = 10
TABLEE_EMAIL_FROM = environment.text("EMAIL_FROM")
# This tells only of the environment. `accounts.mail.server.sends_mail` also knows of the desk's form.
TABLEE_SENDS_MAIL = bool(environment.text("EMAIL_URL"))
TABLEE_NOTICE_DELAY = environment.number("TABLEE_NOTICE_DELAY", 120)
TABLEE_PUSH_SERVICES = environment.push_services()

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["accounts.authentication.Backend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
SESSION_ENGINE = "accounts.login.sessions"
# A session lasts a year, plus the day that may pass between its last renewal and a visit.
SESSION_COOKIE_AGE = 366 * 24 * 60 * 60
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
ACCOUNT_ADAPTER = "accounts.login.adapter.Adapter"
ACCOUNT_FORMS = {
    "login": "accounts.login.forms.LoginForm",
    "signup": "accounts.login.forms.SignupForm",
    "add_email": "accounts.login.forms.AddressForm",
    "change_password": "accounts.login.forms.ChangePasswordForm",
    "set_password": "accounts.login.forms.SetPasswordForm",
    "reset_password": "accounts.login.forms.AskForResetForm",
    "reset_password_from_key": "accounts.login.forms.ResetPasswordForm",
}
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "email"]
ACCOUNT_PASSWORD_INPUT_RENDER_VALUE = True
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_RATE_LIMITS = TABLEE_RATE_LIMITS and limits.ALLAUTH

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"()": "config.logs.lines.Formatter", "secret_key": SECRET_KEY}},
    "filters": {
        "faults": {"()": "config.logs.floods.FoldIntoFaults"},
        "throttle": {"()": "config.logs.floods.Throttle"},
    },
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "line", "filters": ["faults", "throttle"]}
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    # Refused requests are not logged: they are the users' business, and their paths may hold invitations.
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "config": {"level": "INFO"},
        "games": {"level": "INFO"},
        # Started by its own command, uvicorn has handlers that would write each path as it is.
        "uvicorn": {"handlers": [], "propagate": True},
        "uvicorn.access": {"handlers": [], "propagate": True},
        "django.security.DisallowedHost": {"filters": [advise_on_host]},
    },
}
