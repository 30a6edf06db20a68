from django.urls import include, path
from django.views.i18n import JavaScriptCatalog

urlpatterns = [
    path("", include("accounts.urls")),
    path("translations.js", JavaScriptCatalog.as_view(), name="translations"),
]
