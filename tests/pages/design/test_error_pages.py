from django.test import Client
from django.views.defaults import server_error


def test_the_page_for_a_crash_needs_no_database(rf):
    response = server_error(rf.get("/"))
    assert response.status_code == 500
    assert "Every move already made is saved." in response.text
    assert "Go to the lobby" in response.text


def test_an_expired_form_says_what_to_do(new_member):
    client = Client(enforce_csrf_checks=True)
    client.force_login(new_member())
    response = client.post("/open-a-table/", {"game": "acquire"})
    assert response.status_code == 403
    assert "Open the page afresh and send it again" in response.text


def test_the_page_for_a_wrong_host_needs_neither_a_user_nor_a_database(client):
    response = client.get("/", headers={"Host": "wrong.example"})
    assert response.status_code == 400
    assert "The site cannot use the address" in response.text
