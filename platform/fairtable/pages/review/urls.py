from django.urls import path

from fairtable.pages.review import views

urlpatterns = [
    path("tables/<slug:table_id>/review/", views.ask, name="ask_for_review"),
    path("tables/<slug:table_id>/review/progress/", views.progress, name="review_progress"),
    path("tables/<slug:table_id>/try-again/", views.try_again, name="try_again"),
]
