from rasa.shared.core.domain import Domain

IMPORT = "import eu.xlsx"
GENERAL, BOOKING = "domain/general.yml", "domain/reserva.yml"
IN_BASQUE = [{"type": "slot", "name": "language", "value": "eu"}]
HELLO = "¡Hola! ¿Qué necesitas?"


def basque(response):
    variations = Domain.load("domain").responses[response]
    return [variation for variation in variations if IN_BASQUE[0] in variation.get("condition", [])]


def test_a_reply_goes_beside_its_source_with_payloads_unchanged(exported):
    before = exported.text(GENERAL).splitlines()
    exported.translate({HELLO: "Kaixo!", "Reservar": "Erreserbatu", "Ver plazas": "no"})
    exported.run(IMPORT)
    (variation,) = basque("utter_saludar")
    buttons = [{"title": "Erreserbatu", "payload": "/reservar"}, {"title": "no", "payload": "/plazas"}]
    assert (variation["text"], variation["buttons"], variation["id"]) == ("Kaixo!", buttons, "hola_eu")
    after = iter(exported.text(GENERAL).splitlines())
    assert all(line in after for line in before)


def test_channels_and_retrieval_responses_keep_their_place(exported):
    exported.translate({"Te cambio de *centro*.": "*Zentroz* aldatu zaitut.", "Abrimos de 8 a 22.": "8etatik 22etara."})
    exported.run(IMPORT)
    assert [variation["channel"] for variation in basque("utter_cambiar")] == ["slack"]
    assert exported.yaml("data/nlu/faq.yml")["responses"]["utter_faq/horario"][1]["condition"] == IN_BASQUE


def test_a_half_translated_reply_is_kept_and_finished_later(exported):
    exported.translate({"Reservar": "Erreserbatu"})
    exported.run(IMPORT)
    assert "(missing button) domain/general.yml" in exported.run("check", status=1)
    exported.export()
    exported.translate({HELLO: "Kaixo!", "Ver plazas": "Lekuak"})
    exported.run(IMPORT)
    (variation,) = basque("utter_saludar")
    assert [variation["text"], *(b["title"] for b in variation["buttons"])] == ["Kaixo!", "Erreserbatu", "Lekuak"]
    assert "utter_saludar" not in exported.run("check", status=1)


def test_a_shared_button_does_not_start_a_variation_whose_text_is_untranslated(exported):
    second = "    - text: Buenas\n      buttons: [{title: Reservar, payload: /reservar}]\n"
    exported.edit(GENERAL, "  utter_saludar:\n", f"  utter_saludar:\n{second}")
    exported.export()
    exported.translate({HELLO: "Kaixo!", "Reservar": "Erreserbatu"})
    exported.run(IMPORT)
    assert [variation["text"] for variation in basque("utter_saludar")] == ["Kaixo!"]


def test_a_button_is_translated_once_for_all_responses(exported):
    exported.edit(BOOKING, "¿Qué deporte?", "¿Qué deporte?\n      buttons: [{title: Ver plazas, payload: /plazas}]")
    exported.export()
    exported.translate({HELLO: "Kaixo!", "Ver plazas": "Lekuak"})
    exported.run(IMPORT)
    assert basque("utter_ask_sport") == []
    exported.export()
    assert [row[4] for row in exported.rows("Replies") if row[3] == "Ver plazas"] == ["Lekuak"]
    exported.translate({"¿Qué deporte?": "Zer kirol?"})
    exported.run(IMPORT)
    assert basque("utter_ask_sport")[0]["buttons"] == [{"title": "Lekuak", "payload": "/plazas"}]


def test_an_edited_reply_stays_until_a_translator_has_seen_it(exported):
    exported.translate({"¿Qué deporte?": "Zer kirol?"})
    exported.run(IMPORT)
    exported.edit(BOOKING, "Zer kirol?", "Zein kirol?")
    assert "kept “Zein kirol?”" in exported.run(IMPORT)
    exported.translate({"¿Qué deporte?": "Kirola?"})
    assert "--overwrite" in exported.refused(IMPORT)
    exported.export()
    exported.translate({"¿Qué deporte?": "Kirola?"})
    exported.run(IMPORT)
    assert [variation["text"] for variation in basque("utter_ask_sport")] == ["Kirola?"]


def test_a_changed_source_and_a_new_button_update_the_same_variation(exported):
    exported.translate({HELLO: "Kaixo!", "Reservar": "Erreserbatu", "Ver plazas": "Lekuak"})
    exported.run(IMPORT)
    exported.edit(GENERAL, HELLO, "Buenas, dime")
    exported.edit(
        GENERAL, "        - title: Reservar", "        - {title: Cambiar, payload: /cambiar}\n        - title: Reservar"
    )
    assert "the source of “Kaixo!” is now “Buenas, dime”" in exported.run("check", status=1)
    exported.export()
    exported.translate({"Buenas, dime": "Aupa, esan", "Cambiar": "Aldatu"})
    exported.run(IMPORT)
    (variation,) = basque("utter_saludar")
    assert variation["text"] == "Aupa, esan"
    titles = {button["payload"]: button["title"] for button in variation["buttons"]}
    assert titles == {"/cambiar": "Aldatu", "/reservar": "Erreserbatu", "/plazas": "Lekuak"}
    assert "utter_saludar" not in exported.run("check", status=1)


def test_a_reply_that_depends_on_another_slot_keeps_its_condition_and_gets_the_generator(exported):
    full = "    - text: No quedan plazas\n      condition: [{type: slot, name: plazas, value: 0}]\n"
    exported.edit(GENERAL, "  utter_plazas:\n", f"  utter_plazas:\n{full}")
    exported.export()
    exported.translate({"No quedan plazas": "Ez dago lekurik", "Plazas libres: {plazas}": "Lekuak: {plazas}"})
    assert "endpoints.yml now names rasa_nluxfer.ReplyGenerator" in exported.run(IMPORT)
    assert basque("utter_plazas")[0]["condition"] == [{"type": "slot", "name": "plazas", "value": 0}, *IN_BASQUE]
    assert "ambiguous reply" not in exported.run("check", status=1)
    assert "ambiguous reply" in exported.run("check --endpoints other.yml", status=1)


def test_cards_and_custom_payloads_are_translated_and_all_else_is_copied(exported):
    card = "  utter_card:\n    - custom: {blocks: [{type: section, text: {type: md, text: Mira esto}}]}\n"
    exported.edit(
        BOOKING, "responses:\n", f"responses:\n{card}      elements: [{{title: Piscina, image_url: a.png}}]\n"
    )
    exported.export()
    exported.translate({"Mira esto": "Begira", "Piscina": "Igerilekua"})
    exported.run(IMPORT)
    (variation,) = basque("utter_card")
    assert variation["custom"] == {"blocks": [{"type": "section", "text": {"type": "md", "text": "Begira"}}]}
    assert variation["elements"] == [{"title": "Igerilekua", "image_url": "a.png"}]


def test_environment_variables_are_neither_copied_nor_open_to_the_translator(exported, monkeypatch):
    monkeypatch.setenv("SITE", "example.org")
    monkeypatch.setenv("SECRET", "hunter2")
    exported.edit(BOOKING, "text: ¿Qué deporte?", "custom:\n        text: Mira ${SITE}")
    exported.export()
    exported.translate({"Mira ${SITE}": "Ikusi ${SITE} $SECRET"})
    assert "$SECRET unknown" in exported.refused(IMPORT)
    exported.translate({"Mira ${SITE}": "Ikusi ${SITE}"})
    exported.run(IMPORT)
    assert "example.org" not in exported.text(BOOKING)
    assert basque("utter_ask_sport")[0]["custom"]["text"] == "Ikusi example.org"


def test_a_stray_brace_is_refused_because_rasa_would_crash_on_it(exported):
    exported.translate({"Plazas libres: {plazas}": "Lekuak: {plazas}}"})
    assert "a curly bracket has no partner" in exported.refused(IMPORT)
