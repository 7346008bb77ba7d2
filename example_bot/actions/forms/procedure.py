"""What every form does with a message: take details, step aside for another subject, confirm, commit."""

from abc import abstractmethod

from rasa_sdk.events import ActionExecutionRejected, FollowupAction, SlotSet

from ..reading.replies import has_doubt, is_no, is_stop, is_yes, starts_with_yes
from ..store.database import Refused
from ..turn import UNCLEAR, Event, Turn, TurnAction

# Above this confidence, a message with details and another intent is a change of subject.
SURE = 0.6
# These end the form, so a doubtful one is asked again instead.
LEAVING, SURE_OF_LEAVING = ("stop", "goodbye"), 0.8


class Procedure(TurnAction):
    """Rasa calls this as a form's validation action, at each message while the form is active."""

    form: str
    intent: str  # the one that starts the form
    slots: tuple[str, ...] = ()  # emptied when the form starts
    verbs: tuple[str, ...] = ()  # how the words for its deed begin
    correctable = False  # whether "no" at the end asks what to change, or gives up

    @abstractmethod
    def take_details(self, turn: Turn) -> bool:
        """Copy what this form can use from the message into slots. Tell whether there was any."""

    @abstractmethod
    def ask(self, turn: Turn) -> str | None:
        """Check the slots, empty those that cannot be, and ask for the first one missing.

        Returns that slot; `confirmed`, still unasked, when none is missing; None when the form has ended.
        """

    def summarise(self, turn: Turn) -> None:
        """Ask for the user's yes."""

    def commit(self, turn: Turn) -> None:
        """Do the work and say so, or raise `Refused`."""

    def name(self) -> str:
        return f"validate_{self.form}"

    def act(self, turn: Turn) -> list[Event]:
        agreed, is_summarised = False, turn.asked in ("confirmed", "correction")
        if turn.since_message("active_loop"):
            self._start(turn)
        elif turn.since_message("action_execution_rejected", "followup"):
            pass  # The message has been dealt with: ask again.
        elif self._answers(turn) or (is_summarised and self._says_yes(turn)):
            agreed = turn.asked == "confirmed" and self._says_yes(turn)
        elif turn.asked == "confirmed" and self.correctable and _says_no(turn) and not is_stop(turn.text):
            turn.say("what_to_change")
            return _request("correction")
        elif (is_summarised and _says_no(turn)) or is_stop(turn.text):
            turn.say("given_up")
            turn.clear("paused_form")
            return _request(None)
        elif self._is_other_subject(turn):
            return [ActionExecutionRejected(self.form)]
        elif turn.asked == "card_number" and _says_no(turn):
            turn.say("card_needed")
        elif turn.intent != self.intent:
            turn.say("not_understood")
        return self._go_on(turn, agreed)

    def _start(self, turn: Turn) -> None:
        turn.asked = None
        if turn.slots["paused_form"] != self.form:
            turn.clear(*self.slots)
        if not turn.since_message("followup"):  # That message was the yes to another form.
            self.take_details(turn)
        turn.slots["paused_form"] = self.form_to_resume(turn)

    def form_to_resume(self, turn: Turn) -> str | None:
        return None

    def _answers(self, turn: Turn) -> bool:
        """A bare detail is an answer whatever its intent: the classifier cannot know what was asked."""
        details = turn.details
        has_own_subject = turn.intent not in (*UNCLEAR, "affirm", "deny", self.intent)
        if has_own_subject and not self.is_bare(turn) and (turn.confidence >= SURE or "?" in turn.text):
            return False
        if self.take_details(turn):
            return True
        if details.is_bare and details.slot_named in self.slots and turn.slots[details.slot_named]:
            turn.clear(details.slot_named)
            return True
        return False

    def is_bare(self, turn: Turn) -> bool:
        return turn.details.is_bare

    def _says_yes(self, turn: Turn) -> bool:
        is_sure = turn.confidence >= SURE and not has_doubt(turn.text)
        repeats_request = turn.intent == self.intent and starts_with_yes(turn.text)
        return is_yes(turn.text, self.verbs) or (is_sure and (turn.intent == "affirm" or repeats_request))

    def _is_other_subject(self, turn: Turn) -> bool:
        """A few words that were not understood are more likely a bad answer than a new request."""
        if turn.intent == "nlu_fallback":
            return len(turn.text.split()) > 3 or "?" in turn.text
        if turn.intent in LEAVING:
            return turn.confidence >= SURE_OF_LEAVING
        if any(character.isdigit() for character in turn.text) and turn.details.is_bare:
            return False
        return turn.intent not in ("inform", "affirm", "deny", self.intent)

    def _go_on(self, turn: Turn, agreed: bool) -> list[Event]:
        missing = self.ask(turn)
        # A yes covers only what was shown, and checking may have changed a slot since.
        if missing == "confirmed" and agreed and not turn.changed_slots():
            try:
                self.commit(turn)
            except Refused:
                missing = self.ask(turn)  # Another conversation came first. Checking again tells how.
            else:
                paused = turn.slots["paused_form"]
                return [*_request(None, confirmed=True), *([FollowupAction(paused)] if paused else [])]
        if missing == "confirmed":
            self.summarise(turn)
        return _request(missing)


def _request(slot: str | None, confirmed: bool | None = None) -> list[Event]:
    # Rasa takes a validation that sets no other slot than `requested_slot` for a failed one.
    return [SlotSet("confirmed", confirmed), SlotSet("requested_slot", slot)]


def _says_no(turn: Turn) -> bool:
    return turn.intent == "deny" or is_no(turn.text)
