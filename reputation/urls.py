from django.urls import path

from reputation import views

urlpatterns = [
    path("reputation/", views.ledger, name="ledger"),
    path("reputation/avoid-list/", views.avoid_list, name="avoid_list"),
    path("players/<str:name>/avoid/", views.avoid, name="avoid"),
    path("players/<str:name>/stop-avoiding/", views.stop_avoiding, name="stop_avoiding"),
    path("tables/<slug:table_id>/thumbs/", views.give_thumbs, name="give_thumbs"),
]
