from rasa_nluxfer.bot.action_texts import action_texts

ACTIONS = """\
from texts import TOPICS, BY_LANGUAGE
raise SystemExit("never run")

def say(dispatcher, words):
    dispatcher.utter_message(words)

class Book(Action):
    def apology(self):
        return "Sorry, {} is full".format(self.club)

    def run(self, dispatcher, tracker, domain):
        logger.info("Booking a court")
        text = f"Booked {TOPICS[tracker.get_slot('the topic')]}"
        buttons = []
        buttons.append({"title": "Cancel it", "payload": "cancel my booking"})
        dispatcher.utter_message(text=text if ok else self.apology(), buttons=buttons)
        dispatcher.utter_message(response="utter_bye", image="https://example.org/a.png", total=f"{n:.2f}")
        dispatcher.utter_message(text=BY_LANGUAGE[tracker.get_slot("language")])
        say(dispatcher, "Anything else?")

    def other(self):
        text = "Only a local note"
        return [SlotSet("state", "not shown"), SlotSet("day", now.strftime("%A %d")), {"day": now.strftime("%d %H")}]
"""


def test_texts_are_followed_to_where_they_are_written(tmp_path, caplog):
    (tmp_path / "actions.py").write_text(ACTIONS)
    (tmp_path / "texts.py").write_text('TOPICS = {"a": "a court"}\nBY_LANGUAGE = {"en": "Bye", "fr": "Salut"}\n')
    (tmp_path / "old.py").write_text('print "hello"')
    (tmp_path / "env/lib").mkdir(parents=True)
    (tmp_path / "env/pyvenv.cfg").touch()
    (tmp_path / "env/lib/sdk.py").write_text('d.utter_message("From a library")')
    assert [(place.path.name, place.line, text) for place, text in action_texts(tmp_path, ["en", "fr"], {"day"})] == [
        ("actions.py", 9, "Sorry, {} is full"),
        ("actions.py", 13, "Booked {…}"),
        ("actions.py", 15, "Cancel it"),
        ("actions.py", 19, "Anything else?"),
        ("actions.py", 23, "%A %d"),
        ("texts.py", 1, "a court"),
    ]
    assert "old.py cannot be read as Python" in caplog.text
