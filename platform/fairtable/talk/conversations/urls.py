urlpatterns: list[object] = []  # until the site includes `talk.urls`
