from allauth.account import views as account
from django.urls import path

from accounts.permissions import Audience, open_to
from accounts.views import pictures

anyone = open_to(Audience.ANYONE)
signed_in = open_to(Audience.SIGNED_IN)

urlpatterns = [
    path("accounts/login/", anyone(account.login), name="account_login"),
    path("accounts/logout/", anyone(account.logout), name="account_logout"),
    path("accounts/signup/", anyone(account.signup), name="account_signup"),
    path("settings/", signed_in(account.password_change), name="settings"),
    path("avatars/<int:member_id>.svg", pictures.generated_avatar, name="generated_avatar"),
    path("avatars/<int:member_id>/<filename>", pictures.uploaded_avatar, name="uploaded_avatar"),
    path("logo/<filename>", pictures.logo, name="logo"),
]
