"""Django settings. The environment variables are listed in docs/operation.md."""

import os
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

import dj_database_url

from common import extras
from evaluations import registry
from labsite.home import ASSETS, data_folder, secret_key
from labsite.mail_settings import mail_server
from labsite.provider_settings import provider

HOME = data_folder()
SECRET_KEY = secret_key(HOME)

PUBLIC_URL = os.environ.get("GRADELAB_URL", "").rstrip("/")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if _public_host := urlsplit(PUBLIC_URL).hostname:
    ALLOWED_HOSTS.append(f"[{_public_host}]" if ":" in _public_host else _public_host)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
BEHIND_TLS = PUBLIC_URL.startswith("https:")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = BEHIND_TLS
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = BEHIND_TLS
SECURE_HSTS_SECONDS = 180 * 24 * 3600 if BEHIND_TLS else 0

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.forms",
    "axes",
    "django_otp",
    # Their tables stay empty, but old databases and backups replay their migrations.
    "django_otp.plugins.otp_totp",
    "django_otp.plugins.otp_static",
    "rest_framework",
    "audit",
    "jobs",
    "accounts",
    "evaluations",
    "evaluations.writing",
    "scoring",
    "devices",
    "reports",
    "analysis",
    *(spec.package for spec in registry.installed().values()),
    "labsite",
]
MIDDLEWARE = [
    "accounts.middleware.brief_connection",
    "django.middleware.security.SecurityMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "accounts.middleware.lab_context",
    "accounts.middleware.provider_proof",
    "accounts.middleware.receipt",
    "evaluations.models.packs.remember_revisions",
    "web.submissions.middleware",
    "accounts.middleware.RefusalPage",
    "web.exports.middleware",
    "jobs.long_pages.middleware",
]
# For a form that a worker answers.
WORKER_MIDDLEWARE = ["accounts.middleware.lab_context"]
ROOT_URLCONF = "labsite.urls"
FORM_RENDERER = "web.pages.FormRenderer"
TEMPLATES = [
    {
        "NAME": "django",
        "BACKEND": "labsite.templating.Templates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.i18n",
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "web.kept_files.context",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "web.addresses",
                "web.tags",
                "accounts.tags",
                "evaluations.tags",
                "scoring.tags",
                "reports.certificates.tags",
                "labsite.tags",
            ],
        },
    }
]

if os.environ.get("DATABASE_URL"):
    DATABASES = {"default": dj_database_url.config()}
else:
    DATABASES = {
        "default": {"ENGINE": "django.db.backends.sqlite3", "NAME": str(HOME / "lab.sqlite3")}
    }
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["OPTIONS"] = {
        # A writer takes its lock at BEGIN, so it waits its turn and never fails half way.
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        # Without recursive triggers, INSERT OR REPLACE would slip past the append-only guards.
        # The default cache of 2 MB is too small for the indexes of a large build.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA recursive_triggers=ON; "
        "PRAGMA cache_size=-16384",
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

if os.environ.get("REDIS_URL") or "postgresql" in DATABASES["default"]["ENGINE"]:
    extras.require("servers", "psycopg", "redis")

BROKER_FILE = HOME / "broker.sqlite3"
CELERY_BROKER_URL = os.environ.get("REDIS_URL") or "embedded://localhost"
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
# How often to look for scheduled runs that are due.
BEAT_SECONDS = float(os.environ.get("GRADELAB_BEAT_SECONDS", 30))

# A worker that has not reported for this long is taken as lost; an adapter, as hung.
LEASE_SECONDS = float(os.environ.get("GRADELAB_LEASE_SECONDS", 20))
HUNG_SECONDS = 10 * LEASE_SECONDS

_mail = mail_server(os.environ)
MAIL_ENABLED = bool(_mail.host)
EMAIL_HOST, EMAIL_PORT = _mail.host, _mail.port
EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _mail.user, _mail.password
EMAIL_USE_TLS, EMAIL_USE_SSL = _mail.security == "starttls", _mail.security == "tls"
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = _mail.sender

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
]
SESSION_ENGINE = "accounts.sessions"
OIDC = provider(os.environ)
LOGIN_URL = "login"
LOGOUT_REDIRECT_URL = "login"

AXES_FAILURE_LIMIT = "accounts.throttle.failure_limit"
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_LOCKOUT_PARAMETERS = ["username"]
AXES_DISABLE_ACCESS_LOG = True
# These ask for Axes's middleware, backend and counting by address: see accounts/throttle.py.
SILENCED_SYSTEM_CHECKS = ["axes.W002", "axes.W003", "axes.W006"]
OTP_TOTP_ISSUER = "GradeLab"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["labsite.api.authentication.BearerToken"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["labsite.api.bodies.LimitedJSON"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "labsite.api.errors.answer",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "GradeLab",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
}

LANGUAGE_CODE = "zh-hans"
LANGUAGES = [("zh-hans", "中文"), ("en", "English")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LOCALE_PATHS = [ASSETS / "locale"]
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
FILES: Path | str = os.environ.get("GRADELAB_FILES") or HOME / "files"
STORAGES: dict[str, dict[str, object]]
if str(FILES).startswith("s3://"):
    extras.require("s3", "boto3", "smart_open")
    STORAGES = {"default": {"BACKEND": "audit.s3.Bucket", "OPTIONS": {"location": FILES}}}
else:
    FILES = Path(FILES)
    STORAGES = {
        "default": {
            "BACKEND": "django.core.files.storage.FileSystemStorage",
            # Names are digests, so two writers of one name write the same bytes.
            "OPTIONS": {"location": FILES, "allow_overwrite": True},
        },
    }

CHECKPOINTS = Path(os.environ.get("GRADELAB_CHECKPOINTS") or HOME / "checkpoints")
# A token's driver. Loading it runs its code, so no page may name one.
PKCS11_MODULE = os.environ.get("GRADELAB_PKCS11_MODULE", "")
# The outcomes of the last day's forms, and the files of refused ones.
SUBMISSIONS = HOME / "submissions"

REQUEST_LIMIT = 200 * 2**20
PUBLIC_UPLOAD_LIMIT = 20 * 2**20
# A plan is edited in one request, with a field for each case.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django.request": {"level": "ERROR"}, "axes": {"level": "ERROR"}},
}
