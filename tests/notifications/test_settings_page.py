import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from accounts.actions import set_password
from accounts.models import Member
from fairtable.notifications.actions import choose_kinds
from fairtable.notifications.mail_and_push import actions
from fairtable.notifications.mail_and_push.models import Channel, Device, Preferences
from fairtable.notifications.mail_and_push.push import public_key
from fairtable.notifications.mail_and_push.queries import gets_turn_alerts
from fairtable.notifications.models import Kind
from tests.notifications.telling import tell
from tests.support.browsers import PHONE
from tests.support.results import signed_in
from tests.support.services import eventually

PAGE = "/settings/notifications/"

# The browser's own push service is on the internet, so the stand-in's subscription takes its place.
SUBSCRIBING = """
(({ endpoint, ...keys }) => {
  const subscription = {
    endpoint,
    toJSON: () => ({ endpoint, keys }),
  };
  Object.defineProperty(Notification, "permission", { value: "granted" }); // never, if headless
  Notification.requestPermission = async () => "granted";
  sessionStorage.wasSignedIn ??= true; // or the worker would look for a real subscription
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    localStorage.siteKey = applicationServerKey;
    return subscription;
  };
  PushManager.prototype.getSubscription = async () => (localStorage.siteKey ? subscription : null);
})(%r);
"""


@pytest.fixture
def site(start_site, smtp, push_service):
    return start_site(FAIRTABLE_MAIL_URL=smtp.url, FAIRTABLE_PUSH_HOSTS=push_service.host)


def test_quiet_hours_of_no_length_are_refused_and_the_form_keeps_the_choices(smtp, north):
    typed = {"mail": ["result"], "has_quiet_hours": "on", "quiet_from": 7, "quiet_until": 7}
    page = signed_in(north).post(PAGE, typed)
    assert "must end at another hour" in page.text
    ticked = [kind for kind, boxes in page.context["form"].rows() if boxes[1].is_checked]
    assert ticked == [Kind.RESULT]
    assert not Preferences.objects.exists()


def test_saving_on_a_site_with_no_mail_leaves_the_choices_for_mail_alone(north, settings):
    actions.set_preferences(north, mailing="digest", kinds={Channel.MAIL: {"result": False}})
    signed_in(north).post(PAGE, {"device_time_zone": "Nowhere/Land"})
    preferences = Preferences.objects.get()
    assert (preferences.mailing, preferences.kinds["mail"]) == ("digest", {"result": False})
    settings.MAIL_URL, settings.FAIRTABLE_URL = "smtp://mail.club.example", "https://club.example"
    assert gets_turn_alerts(Member.objects.get())


@pytest.mark.slow
def test_a_member_turns_on_push_sets_quiet_hours_and_is_shown_a_test(browsers, push_service, north):
    subscription = push_service.subscribe(public_key())
    page = browsers.open(
        "/help/alerts/", north, PHONE, permissions=["notifications"], timezone_id="Europe/Lisbon"
    )
    page.add_init_script(SUBSCRIBING % subscription.fields)
    page.goto(PAGE)
    page.get_by_label("Hold alerts during quiet hours").check()
    page.get_by_label("Quiet from").select_option("23:00")
    page.locator("[name=mail][value=result]").uncheck()
    page.get_by_role("button", name="Turn on alerts on this device").click()
    expect(page.get_by_text("This device", exact=True)).to_be_visible()
    assert page.evaluate("localStorage.siteKey") == public_key()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Your choices are saved.")).to_be_visible()
    chosen = Preferences.objects.get()
    assert (chosen.has_quiet_hours, chosen.quiet_from) == (True, 23)
    assert (chosen.device_time_zone, chosen.kinds["mail"]) == ("Europe/Lisbon", {"result": False})

    page.get_by_role("button", name="Send a test").click()
    [message] = eventually(lambda: subscription.messages)
    [worker] = page.context.service_workers
    assert worker.url == f"{browsers.site.url}/service-worker.js"
    worker.evaluate(
        """(message) => {
          self.registration.showNotification = async (...shown) => (self.shown = shown);
          self.dispatchEvent(new PushEvent("push", { data: JSON.stringify(message) }));
        }""",
        message,
    )
    title, options = eventually(lambda: worker.evaluate("self.shown"))
    assert (title, options["body"]) == ("Fairtable", "Alerts reach this device.")
    assert options["data"] == browsers.site.url + PAGE
    assert Device.objects.get().label.startswith("Chrome")

    choose_kinds(north, [])
    tell(north, Kind.FRIEND_REQUEST)
    north.notifications.update(url="/friends/")
    page.goto("/friends/")
    eventually(lambda: north.notifications.get().is_read)  # though the bell is off for it

    renewed = push_service.subscribe(public_key()).fields
    worker.evaluate(
        """({ endpoint, ...keys }) => {
          const { pushManager } = self.registration;
          const subscription = { toJSON: () => ({ endpoint, keys }) };
          pushManager.getSubscription = async () => self.subscription;
          pushManager.subscribe = async () => (self.subscription = subscription);
          self.dispatchEvent(new ExtendableEvent("pushsubscriptionchange"));
        }""",
        renewed,
    )
    eventually(lambda: Device.objects.filter(endpoint=renewed["endpoint"]).exists())

    Session.objects.all().delete()
    page.goto("/accounts/login/")
    assert not Device.objects.signed_in().exists()
    set_password(north, "four quiet herons")
    page.locator("[name=login]").fill("north")
    page.locator("[name=password]").fill("four quiet herons")
    page.keyboard.press("Enter")
    eventually(Device.objects.signed_in().exists)

    worker.evaluate(
        """() => {
          const subscription = { unsubscribe: () => (self.hasUnsubscribed = true) };
          self.registration.pushManager.getSubscription = async () => subscription;
        }"""
    )
    page.goto("/accounts/logout/")
    page.get_by_role("main").get_by_role("button", name="Sign out").click()
    eventually(lambda: worker.evaluate("self.hasUnsubscribed"))
