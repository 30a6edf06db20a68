from django.urls import include, path

from fairtable.moderation.views import addresses, cases, members, records

_HIDE, _SHOW = {"is_hidden": True}, {"is_hidden": False}
_desk = [
    path("", cases.desk, name="desk"),
    path("next/", cases.take_next, name="next_case"),
    path("cases/new/", cases.open_case, name="open_case"),
    path("cases/<int:case_id>/", cases.case, name="case"),
    path("cases/<int:case_id>/state/", cases.case_state, name="case_state"),
    path("cases/<int:case_id>/log/", cases.case_log, name="case_log"),
    path("cases/<int:case_id>/claim/", cases.claim, name="claim_case"),
    path("cases/<int:case_id>/release/", cases.release, name="release_case"),
    path("lines/<int:line_id>/hide/", records.set_line_hidden, _HIDE, name="hide_line"),
    path("lines/<int:line_id>/show/", records.set_line_hidden, _SHOW, name="show_line"),
    path("posts/<int:post_id>/hide/", records.set_post_hidden, _HIDE, name="hide_post"),
    path("posts/<int:post_id>/show/", records.set_post_hidden, _SHOW, name="show_post"),
    path("appeals/", cases.appeals, name="appeals"),
    path("appeals/<int:appeal_id>/", cases.hearing, name="hearing"),
    path("sanctions/", cases.sanctions, name="sanctions"),
    path("measures/<int:measure_id>/end/", cases.end_measure, name="end_measure"),
    path("blacklist/", addresses.blacklist, name="blacklist"),
    path("venues/", addresses.venues, name="venues"),
    path("venues/<int:venue_id>/remove/", addresses.distrust, name="distrust_venue"),
    path("log/", records.audit_log, name="audit_log"),
    path("figures/", records.figures, name="desk_figures"),
    path("words/", records.word_list, name="word_list"),
]

urlpatterns = [
    path("report/", members.report, name="report"),
    path("tables/<slug:table_id>/report/", members.report_at_table, name="report_at_table"),
    path("reports/", members.my_reports, name="my_reports"),
    path("reports/<int:report_id>/withdraw/", members.withdraw, name="withdraw_report"),
    path("sanctions/", members.my_sanctions, name="my_sanctions"),
    path("sanctions/<int:sanction_id>/appeal/", members.appeal, name="appeal"),
    path("blocked/", addresses.blocked, name="blocked"),
    path("desk/", include(_desk)),
]
