from django.urls import include, path

from fairtable.club.views import (
    backups,
    importing,
    invitations,
    overview,
    restoring,
    sending,
    texts,
)

_invitations = [
    path("", invitations.overview, name="owner_invitations"),
    path("import/", importing.upload, name="owner_import"),
    path("import/<int:list_id>/", importing.preview, name="owner_import_preview"),
    path("mail/", invitations.mail, {"again": False}, name="owner_mail_invitations"),
    path("mail/again/", invitations.mail, name="owner_mail_again"),
    path("sheet/", invitations.sheet, name="owner_invitation_sheet"),
    path("<int:member_id>/", invitations.invitee, name="owner_invitee"),
    path("<int:member_id>/mail/", invitations.mail, name="owner_mail_invitee"),
    path("<int:member_id>/sheet/", invitations.sheet, name="owner_invitee_sheet"),
    path("<int:member_id>/delete/", invitations.take_off, name="owner_take_off"),
    path("club-link/", invitations.make_club_link, name="owner_make_club_link"),
    path("club-link/withdraw/", invitations.withdraw_club_link, name="owner_withdraw_club_link"),
    path("withdraw/", invitations.withdraw_one_use_links, name="owner_withdraw_invitations"),
]

_announcements = [
    path("", texts.announce, name="owner_announcements"),
    path("<int:announcement_id>/", texts.edit_announcement, name="owner_announcement"),
    path("<int:announcement_id>/unpin/", texts.unpin, name="owner_unpin"),
    path(
        "<int:announcement_id>/delete/", texts.delete_announcement, name="owner_delete_announcement"
    ),
]

_backups = [
    path("", backups.backups, name="owner_backups"),
    path("allow-sending/", backups.allow_sending, name="owner_allow_sending"),
    path("key/", backups.confirm_key, name="owner_confirm_backup_key"),
    path("key/new/", backups.new_key, name="owner_new_backup_key"),
    path("bucket/", backups.set_bucket, name="owner_bucket"),
    path("bucket/test/", backups.test_bucket, name="owner_test_bucket"),
    path("bucket/forget/", backups.forget_bucket, name="owner_forget_bucket"),
]

_restoring = [
    path("", restoring.from_file, name="restore_site"),
    path("bucket/", restoring.from_bucket, name="restore_from_bucket"),
    path("piece/", restoring.add_piece, name="restore_piece"),
    path("progress/", restoring.progress_so_far, name="restore_progress"),
]

urlpatterns = [
    path("accounts/welcome/<slug:secret>/", invitations.welcome, name="welcome_link"),
    path("announcements/", texts.all_announcements, name="announcements"),
    path("announcements/pinned/", texts.pinned, name="pinned_announcements"),
    path("announcements/<int:announcement_id>/", texts.announcement, name="announcement"),
    path("pages/<int:page_id>/", texts.page, name="club_page"),
    path("owner/overview/", overview.overview, name="owner_overview"),
    path("owner/overview/hide-checklist/", overview.hide_checklist, name="owner_hide_checklist"),
    path("owner/members.csv", overview.export_members, name="owner_members_csv"),
    path(
        "owner/members.xlsx", overview.export_members, {"kind": "xlsx"}, name="owner_export_members"
    ),
    path("owner/invitations/", include(_invitations)),
    path("owner/announcements/", include(_announcements)),
    path("owner/pages/", texts.pages, name="owner_pages"),
    path("owner/pages/<int:page_id>/", texts.edit_page, name="owner_page"),
    path("owner/pages/<int:page_id>/delete/", texts.delete_page, name="owner_delete_page"),
    path("owner/chats/", sending.chats, name="owner_chats"),
    path("owner/chats/<int:chat_id>/", sending.choose_news, name="owner_chat_news"),
    path("owner/chats/<int:chat_id>/test/", sending.test_chat, name="owner_test_chat"),
    path("owner/chats/<int:chat_id>/remove/", sending.remove_chat, name="owner_remove_chat"),
    path("owner/mail/", sending.set_up_mail, name="owner_mail"),
    path("owner/mail/test/", sending.test_mail, name="owner_test_mail"),
    path("owner/mail/turn-off/", sending.turn_off_mail, name="owner_turn_off_mail"),
    path("owner/health/", overview.health, name="owner_health"),
    path("owner/health/clear/", overview.clear_failures, name="owner_clear_failures"),
    path("owner/backups/", include(_backups)),
    path("accounts/owner/<slug:secret>/restore/", include(_restoring)),
]
