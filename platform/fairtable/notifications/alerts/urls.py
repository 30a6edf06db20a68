urlpatterns: list[object] = []  # until the site includes `notifications.urls` alone
