"""What the site is made of."""

INSTALLED_APPS = [
    "fairtable",
    "fairtable.core",
    "fairtable.core.sent_forms",
    "fairtable.background",
    "fairtable.mail",
    "accounts",
    "fairtable.presence",
    "fairtable.matches",
    "fairtable.notifications",
    "fairtable.alerts",
    "fairtable.ratings",
    "reputation",
    "fairtable.chat",
    "fairtable.friends",
    "fairtable.play",
    "fairtable.lobby",
    "fairtable.reviews",
    "fairtable.bugs",
    "fairtable.moderation",
    "fairtable.game_packages",
    "fairtable.pages",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]

MIDDLEWARE = [
    "fairtable.core.web.middleware.OutermostMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "fairtable.core.sent_forms.middleware.SendOnceMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.middleware.PreferencesMiddleware",
    "fairtable.core.web.bad_requests.BadRequestMiddleware",
    "fairtable.moderation.middleware.AddressFilterMiddleware",
    "fairtable.presence.middleware.ActivityMiddleware",
    "fairtable.core.web.error_pages.RefusalMiddleware",
]

ROOT_URLCONF = "fairtable.urls"
ASGI_APPLICATION = "fairtable.asgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
