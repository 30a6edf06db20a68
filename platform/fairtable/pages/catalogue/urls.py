from django.urls import include, path

urlpatterns = [path("", include("fairtable.pages.invitations.urls"))]
