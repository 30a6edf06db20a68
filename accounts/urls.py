"""allauth's views are listed one by one, so that each states its audience."""

from allauth.account import views as account
from allauth.mfa.base import views as two_factor
from allauth.mfa.recovery_codes import views as recovery
from allauth.mfa.totp import views as totp
from django.urls import URLPattern, URLResolver, include, path, re_path

from accounts.permissions import Audience, open_to
from accounts.views import entrance, owner, pictures, providers, settings

front_door = open_to(Audience.FRONT_DOOR)
signed_in = open_to(Audience.SIGNED_IN)

_entrance = [
    path("signup/", entrance.sign_up, name="account_signup"),
    path("login/", front_door(entrance.sign_in), name="account_login"),
    path("login/code/", front_door(two_factor.authenticate), name="mfa_authenticate"),
    path("logout/", front_door(account.logout), name="account_logout"),
    path("confirm/", signed_in(account.reauthenticate), name="account_reauthenticate"),
    path("confirm/code/", signed_in(two_factor.reauthenticate), name="mfa_reauthenticate"),
    path("owner/<slug:secret>/", entrance.owner_link, name="owner_link"),
    path("invitation/<slug:secret>/", entrance.invitation_link, name="invitation_link"),
    path("join/<slug:secret>/", entrance.club_link, name="club_link"),
    path("password/new/<slug:secret>/", entrance.password_link, name="password_link"),
    path("email/<token>/", entrance.confirm_email, name="confirm_email"),
    path("password/reset/", entrance.forgot_password, name="account_reset_password"),
    path(
        "password/reset/done/",
        front_door(account.password_reset_done),
        name="account_reset_password_done",
    ),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]{1,13})-(?P<key>[-0-9A-Za-z]+)/$",
        open_to(Audience.SECRET_HOLDER)(account.password_reset_from_key),
        name="account_reset_password_from_key",
    ),
    path("password/change/", signed_in(account.password_change), name="account_change_password"),
    # Where allauth sends a member who has no password yet.
    path("password/set/", settings.set_first, name="account_set_password"),
]

_providers = [
    path("password/", providers.use_a_password, name="provider_use_a_password"),
    path("<slug:provider_id>/", providers.enter, name="provider_enter"),
    path("<slug:provider_id>/confirm/", providers.confirm, name="provider_confirm"),
    # allauth looks these two up by name.
    path("discord/back/", providers.come_back, {"provider_id": "discord"}, name="discord_callback"),
    path("<slug:provider_id>/back/", providers.come_back, name="openid_connect_callback"),
]

_two_factor = [
    path("", signed_in(two_factor.index), name="mfa_index"),
    path("on/", settings.turn_on_two_factor, name="mfa_activate_totp"),
    path("off/", signed_in(totp.deactivate_totp), name="mfa_deactivate_totp"),
    path("codes/", signed_in(recovery.view_recovery_codes), name="mfa_view_recovery_codes"),
    path(
        "codes/new/",
        signed_in(recovery.generate_recovery_codes),
        name="mfa_generate_recovery_codes",
    ),
    path(
        "codes/download/",
        signed_in(recovery.download_recovery_codes),
        name="mfa_download_recovery_codes",
    ),
]

_settings: list[URLPattern | URLResolver] = [
    path("", settings.preferences, name="settings"),
    path("name/", settings.real_name, name="settings_real_name"),
    path("picture/", settings.avatar, name="settings_avatar"),
    path("picture/delete/", settings.clear_avatar, name="settings_clear_avatar"),
    path("email/", settings.email, name="settings_email"),
    path("email/confirm/", settings.ask_to_confirm_email, name="settings_ask_to_confirm_email"),
    path("email/not-now/", settings.decline_email, name="decline_email"),
    path("linked/", providers.linked, name="settings_linked"),
    path("linked/<slug:provider_id>/unlink/", providers.unlink, name="settings_unlink"),
    path("tokens/", settings.tokens, name="settings_tokens"),
    path("tokens/<int:token_id>/revoke/", settings.revoke_token, name="settings_revoke_token"),
    path("two-factor/", include(_two_factor)),
]

_one_member = [
    path("", owner.member, name="owner_member"),
    path("real-names/show/", owner.set_let_in, {"was_let_in": True}, name="owner_show_real_names"),
    path("real-names/hide/", owner.set_let_in, {"was_let_in": False}, name="owner_hide_real_names"),
    path("appoint/", owner.set_moderator, {"appointed": True}, name="owner_appoint"),
    path("dismiss/", owner.set_moderator, {"appointed": False}, name="owner_dismiss"),
    path("supporter/", owner.make_supporter, name="owner_make_supporter"),
    path("supporter/end/", owner.end_support, name="owner_end_support"),
]

_owner: list[URLPattern | URLResolver] = [
    path("", owner.site, name="owner_site"),
    path("members/", owner.members, name="owner_members"),
    path("members/<int:member_id>/", include(_one_member)),
    path("signing-in/", owner.providers_overview, name="owner_providers"),
    path("signing-in/<slug:provider_id>/", owner.set_up_provider, name="owner_provider"),
    path("signing-in/<slug:provider_id>/off/", owner.turn_off, name="owner_turn_off_provider"),
]

urlpatterns = [
    path("accounts/with/", include(_providers)),
    path("accounts/", include(_entrance)),
    path("settings/", include(_settings)),
    path("owner/", include(_owner)),
    path("avatars/<int:member_id>.svg", pictures.generated_avatar, name="generated_avatar"),
    path("avatars/<int:member_id>/<filename>", pictures.uploaded_avatar, name="uploaded_avatar"),
    path("logo/<filename>", pictures.of_the_site, {"part": "logo"}, name="logo"),
    path("icon/<filename>", pictures.of_the_site, {"part": "icon"}, name="site_icon"),
]
