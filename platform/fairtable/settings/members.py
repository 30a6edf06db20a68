"""Signing up and signing in."""

AUTH_USER_MODEL = "accounts.Member"
AUTHENTICATION_BACKENDS = ["accounts.backends.NameBackend"]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
SESSION_ENGINE = "accounts.sessions"
SESSION_COOKIE_AGE = 30 * 24 * 3600

PASSWORD_HASHERS = ["accounts.backends.QueuedHasher"]
# Limit: A password | {MIN_PASSWORD_LENGTH} to {MAX_PASSWORD_LENGTH} characters
MIN_PASSWORD_LENGTH = 8
MAX_PASSWORD_LENGTH = 256
PASSWORD_RESET_TIMEOUT = 2 * 3600
_VALIDATION = "django.contrib.auth.password_validation"
AUTH_PASSWORD_VALIDATORS = [
    {
        "NAME": f"{_VALIDATION}.MinimumLengthValidator",
        "OPTIONS": {"min_length": MIN_PASSWORD_LENGTH},
    },
    {"NAME": f"{_VALIDATION}.CommonPasswordValidator"},
    {
        "NAME": f"{_VALIDATION}.UserAttributeSimilarityValidator",
        "OPTIONS": {"user_attributes": ["name"], "max_similarity": 0.9},
    },
]

ACCOUNT_ADAPTER = "accounts.adapters.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "accounts.forms.entrance.SignInForm",
    "change_password": "accounts.forms.passwords.ChangePasswordForm",
    "reset_password": "accounts.forms.passwords.AskForResetForm",
    "reset_password_from_key": "accounts.forms.passwords.NewPasswordForm",
}
ACCOUNT_USER_MODEL_USERNAME_FIELD = "name"
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "email"]
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# Email addresses need not be unique, since a family may share one. No form reveals who uses one.
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_UNIQUE_EMAIL = False
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
# A club of 40 on one address, each needing a few tries, stays under every limit by address.
# Limit: Sign-ups | {ACCOUNT_RATE_LIMITS[signup]:allauth}
# Limit: Sign-ins | {ACCOUNT_RATE_LIMITS[login]:allauth}
# Limit: Wrong passwords or codes | {ACCOUNT_RATE_LIMITS[login_failed]:allauth}
# Limit: Reset mails | {ACCOUNT_RATE_LIMITS[reset_password]:allauth}
# Limit: Uses of a reset link | {ACCOUNT_RATE_LIMITS[reset_password_from_key]:allauth}
# Limit: Tries to change a password | {ACCOUNT_RATE_LIMITS[change_password]:allauth}
# Limit: Tries to change an email address | {ACCOUNT_RATE_LIMITS[manage_email]:allauth}
# Limit: Tries to confirm a password | {ACCOUNT_RATE_LIMITS[reauthenticate]:allauth}
# Limit: Pictures uploaded | {ACCOUNT_RATE_LIMITS[upload_picture]:allauth}
ACCOUNT_RATE_LIMITS = {
    "signup": "240/h/ip",
    "login": "240/m/ip",
    "login_failed": "200/5m/ip,10/5m/key",
    "reset_password": "120/h/ip,5/h/key",
    "reset_password_from_key": "120/m/ip",
    "change_password": "10/m/user",
    "manage_email": "10/m/user",
    "reauthenticate": "10/m/user",
    "upload_picture": "20/10m/user",
}

SOCIALACCOUNT_ADAPTER = "accounts.views.providers.ProviderAdapter"
SOCIALACCOUNT_REQUESTS_TIMEOUT = 10

MFA_ADAPTER = "accounts.adapters.TwoFactorAdapter"
MFA_SUPPORTED_TYPES = ["totp", "recovery_codes"]
MFA_ALLOW_UNVERIFIED_EMAIL = True  # safe, as an address alone never signs anyone in
MFA_TOTP_TOLERANCE = 1
