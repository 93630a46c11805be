"""Everything that differs between installations comes from the environment. See docs/deployment.md."""

import gc
from typing import Any

import environ

from sprintboard import __version__
from sprintboard.parsing import MAX_BYTES
from sprintboard.resources import resource_dir
from sprintboard.site.home import home_folder, stored_secret_key

# A full garbage collection stops every thread for up to 0.1 s. At Python's 700, one long document causes
# several, and they take a third of the time of migrating.
gc.set_threshold(10_000)

env = environ.Env()

HOME = home_folder()
SECRET_KEY = env.str("SPRINTBOARD_SECRET_KEY", "") or stored_secret_key(HOME)
DEBUG = env.bool("SPRINTBOARD_DEBUG", False)
# `serve` widens or narrows these two to suit its address, unless they are set.
ALLOWED_HOSTS = [*env.list("SPRINTBOARD_ALLOWED_HOSTS", default=[]), "localhost", "127.0.0.1", "[::1]"]
GUEST_PLAY = env.bool("SPRINTBOARD_GUEST_PLAY", False)
GUEST_EPISODES_PER_MINUTE = env.int("SPRINTBOARD_GUEST_EPISODES_PER_MINUTE", 30_000)
# Changes to the limits in `accounts/quotas.py`, as "open_runs=500,tokens=50".
LIMITS = dict(
    part.replace(" ", "").partition("=")[::2] for part in env.list("SPRINTBOARD_LIMITS", default=[])
)
ROOT_GAME = env.str("SPRINTBOARD_ROOT_GAME", "sprint")
# The home page lists it first.
FEATURED_GAME = "campaign"
LEASE_SECONDS = env.float("SPRINTBOARD_LEASE_SECONDS", 20)
REDIS_URL = env.str("REDIS_URL", "")
METRICS_TOKEN = env.str("SPRINTBOARD_METRICS_TOKEN", "")

INSTALLED_APPS = [
    "sprintboard.site",
    "sprintboard.accounts",
    "sprintboard.episodes",
    "planning.sprints",
    "planning.products",
    "planning.campaigns",
    "planning.boards",
    "planning.proposals",
    "issues",
    "evaluation",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
    "django_htmx",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "csp.middleware.CSPMiddleware",
    "sprintboard.web.middleware.GuardMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "sprintboard.accounts.idempotency.IdempotencyMiddleware",
    "planning.boards.writing.reading.WholeBoardsMiddleware",
]

ROOT_URLCONF = "sprintboard.site.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [resource_dir("templates")],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["sprintboard.web.template_filters", "sprintboard.web.template_tags"],
        },
    }
]

_database: dict[str, Any] = (
    env.db_url("DATABASE_URL")
    if env.str("DATABASE_URL", "")
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": HOME / "db.sqlite3"}
)
if "sqlite" in _database["ENGINE"]:
    # In WAL mode a commit under NORMAL survives the process, though not a power cut.
    _pragmas = "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL"
    _database["OPTIONS"] = {"init_command": _pragmas, "transaction_mode": "IMMEDIATE", "timeout": 30}
else:
    _database["OPTIONS"] = {"connect_timeout": 5, **_database.get("OPTIONS", {})}
DATABASES = {"default": _database | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

_IN_MEMORY = "django.core.cache.backends.locmem.LocMemCache"
CACHES = {
    "default": {"BACKEND": _IN_MEMORY},
    # For {% cache %}. It is separate, so that filling it never evicts a rate limit's count.
    "template_fragments": {"BACKEND": _IN_MEMORY, "LOCATION": "fragments", "OPTIONS": {"MAX_ENTRIES": 1_000}},
}

AUTHENTICATION_BACKENDS = ["sprintboard.accounts.authentication.ThrottledBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"

HAS_MAIL = bool(env.str("SPRINTBOARD_EMAIL_URL", ""))
if HAS_MAIL:
    globals().update(env.email_url("SPRINTBOARD_EMAIL_URL"))
    DEFAULT_FROM_EMAIL = env.str("SPRINTBOARD_EMAIL_FROM")
    EMAIL_TIMEOUT = 10

ACCOUNT_ADAPTER = "sprintboard.accounts.signing_up.AccountAdapter"
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
ACCOUNT_SIGNUP_REDIRECT_URL = "boards"
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_VERIFICATION = "optional" if HAS_MAIL else "none"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[SprintBoard] "
SOCIALACCOUNT_ADAPTER = "sprintboard.accounts.signing_up.ProviderAdapter"
if _issuer := env.str("SPRINTBOARD_OIDC_ISSUER", ""):
    _provider = {
        "provider_id": "oidc",
        "name": env.str("SPRINTBOARD_OIDC_NAME", "single sign-on"),
        "client_id": env.str("SPRINTBOARD_OIDC_CLIENT_ID"),
        "secret": env.str("SPRINTBOARD_OIDC_CLIENT_SECRET"),
        "settings": {
            "server_url": _issuer.rstrip("/"),
            "token_auth_method": env.str("SPRINTBOARD_OIDC_AUTH_METHOD", ""),
            "oauth_pkce_enabled": True,
        },
    }
    SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": [_provider]}}

TIME_ZONE = env.str("SPRINTBOARD_TIME_ZONE", "UTC")
USE_I18N = False
DATA_UPLOAD_MAX_MEMORY_SIZE = MAX_BYTES
# A large board's admin page has some twenty fields for each story.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000

STATIC_URL = "/static/"
STATICFILES_DIRS = [resource_dir("static")]
SERVESTATIC_USE_FINDERS = True
SERVESTATIC_MAX_AGE = 0

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}
if env.bool("SPRINTBOARD_HTTPS", False):
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_REDIRECT_EXEMPT = [r"^health$", r"^ready$", r"^metrics$"]

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "sprintboard.accounts.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PARSER_CLASSES": ["sprintboard.web.api.LimitedJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["sprintboard.web.api.PydanticRenderer"],
    "DEFAULT_SCHEMA_CLASS": "sprintboard.web.keys.SchemaWithKeys",
    "EXCEPTION_HANDLER": "sprintboard.web.api.handle_exception",
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "SprintBoard",
    "DESCRIPTION": "Play the planning games, and read their grades. The example bodies work as they are, and "
    "those for boards fit the demo board. Replace only a value in angle brackets with your own.",
    "VERSION": __version__,
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    # Deep linking puts a link inside each operation's button, which a screen reader cannot present.
    "SWAGGER_UI_SETTINGS": {"deepLinking": False},
    "POSTPROCESSING_HOOKS": ["sprintboard.site.api_examples.add_examples"],
}

CELERY_BROKER_URL = REDIS_URL or f"sqla+sqlite:///{HOME / 'broker.sqlite3'}"
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "text": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"},
        "json": {"()": "sprintboard.site.logs.JsonFormatter"},
    },
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": env.str("SPRINTBOARD_LOG_FORMAT", "text")}
    },
    "root": {"handlers": ["stderr"], "level": env.str("SPRINTBOARD_LOG_LEVEL", "WARNING")},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
