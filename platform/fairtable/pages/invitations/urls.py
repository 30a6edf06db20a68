from django.urls import include, path

from fairtable.lobby.views import join
from fairtable.pages.invitations import views

at_a_table = [
    path("invite/", views.invite, name="invite_to_table"),
    path("accept/", join, name="accept_invitation"),
    path("decline/", views.decline, name="decline_invitation"),
    path("rematch/", views.rematch, name="rematch"),
    path("rematch/offer/", views.rematch_offer, name="rematch_offer"),
]

urlpatterns = [
    path("invitations/", views.received, name="received_invitations"),
    path("tables/<slug:table_id>/", include(at_a_table)),
]
