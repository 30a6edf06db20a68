import pytest

from fairtable.moderation import word_list
from fairtable.moderation.actions import deciding
from fairtable.moderation.detectors.insults import Matcher, detect_insults
from fairtable.moderation.models import Case, Exhibit, Sanction
from fairtable.talk.chat import actions as chat
from fairtable.talk.chat.events import LinePosted
from tests.moderation.desk import browser, read
from tests.support.jobs import run_jobs

MATCHER = Matcher(word_list.ALWAYS, word_list.AIMED)

INSULTS = """
du Vollidiot
North ist so ein Trottel
du bist echt blöd
halt's Maul
you idiot
You're such a fucking moron
u r an 1d10t
YOU ARE STUUUPID!!
you are an i d i o t
nice move, you clown
north is an idiot
@north loser
shut up idiot
what an asshole
fuck you north
you idiots
a$$hole
kys
t'es vraiment trop con
Espèce d'imbécile
ta gueule
CONNARD
enculé va
sale con
bande d'abrutis
"""
INNOCENT = """
du bist ein Ass
ich Depp
dumm gelaufen
die Würfel sind blöd
hast du dumm gewürfelt
I assume the class will pass the assessment in Scunthorpe
a classic cocktail from Niger
as you are as good as me
stupid tiles
damn, this stupid game
fuck, what a shit draw
fuck you, dice
you stupid tiles!
the bag is an asshole
I'm such an idiot
I am an asshole, sorry
you're not stupid
I told you stupid things happen
are you trash talking?
the loser buys the drinks
pros and cons
merde, quelle pioche
putain de tuiles
salope de pioche
je suis trop con
désolé pour le retard
tu es en retard
tu es content ? Quelle dispute
you are 5A, I am 1D
did you suck up all the shares
sale temps
"""


@pytest.mark.parametrize("line", INSULTS.strip().splitlines())
def test_an_insult_is_found(line):
    assert MATCHER.insults_in(line, ["North"])


@pytest.mark.parametrize("line", INNOCENT.strip().splitlines())
def test_innocent_words_and_swearing_at_luck_raise_no_alarm(line):
    assert MATCHER.insults_in(line, ["North"]) == []


def test_it_files_a_report_with_its_reasons_and_never_sanctions(north, east, judge):
    chat.post_line(north, None, "well played")
    chat.post_line(east, None, "north is an idiot")
    run_jobs()
    case = Case.objects.get()
    assert (case.member, case.weight, Sanction.objects.count()) == (east, 0, 0)
    page = read(judge, case.get_absolute_url())
    assert "The line holds “idiot”" in page
    assert "well played" in page


def test_a_line_is_filed_once_even_after_a_dismissal(east, judge):
    line = chat.post_line(east, None, "you idiot")
    run_jobs()
    deciding.dismiss(judge, Case.objects.get())
    detect_insults(LinePosted(line.pk))
    assert Exhibit.objects.count() == Case.objects.count() == 1


def test_the_owner_edits_the_list(owner, east):
    always, aimed = word_list.current()
    typed = {
        "always": ",".join([*always, " Scurvy  (Dog"]),
        "aimed": "\r\n".join(aimed - {"idiot"}),
    }
    assert browser(owner).post("/desk/words/", typed).status_code == 302
    chat.post_line(east, None, "you idiot")
    chat.post_line(east, None, "scurvy (dog")
    run_jobs()
    assert [q["text"] for q in Exhibit.objects.get().quotes if q["reported"]] == ["scurvy (dog"]


def test_empty_lists_find_nothing():
    assert Matcher([], ["***"]).insults_in("you are s , idiot") == []
