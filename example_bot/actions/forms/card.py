"""Applying for a card."""

from ..store.cards import issue_card, sign_in, sign_out
from .procedure import Form


class CardForm(Form):
    kinds, ended_by = ("holder", "fare"), "card_cancel"

    def ask(self) -> str | None:
        wording, fares = self.turn.wording, self.turn.town.fares
        if not self.request.get("holder"):
            self.turn.say("which_name")
            return "holder"
        if self.request.get("fare") not in fares:
            titles = {key: f"{wording.pick(fare.name)}: {wording.price(fare.price)}" for key, fare in fares.items()}
            self.turn.offer("which_fare", "fare", titles)
            return "fare"
        return "confirmed"

    def summarise(self) -> None:
        turn, fare = self.turn, self.turn.town.fares[self.request["fare"]]
        name, price = turn.wording.pick(fare.name), turn.wording.price(fare.price)
        turn.say("confirm_card", holder=self.request["holder"], fare=name, price=price)

    def commit(self) -> None:
        turn, (number, pin) = self.turn, issue_card(self.request["holder"], self.request["fare"])
        sign_out(turn.slots["session"])
        turn.slots.update(card_number=number, session=sign_in(number, pin))
        turn.say("card_issued", card=number, pin=turn.confidential(pin))
