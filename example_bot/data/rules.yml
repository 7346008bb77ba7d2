# These rules hold inside a form too: the form steps aside for a question, then asks again.
version: "3.1"

rules:
- rule: Answer with the intent's response and the town's contact details
  steps:
  - or:
    - intent: greet
    - intent: contact_staff
    - intent: card_renew
    - intent: card_cancel
    - intent: card_lost
    - intent: card_change_details
    - intent: card_change_bank
    - intent: card_add_beneficiary
    - intent: card_remove_beneficiary
    - intent: card_student_proof
    - intent: card_unemployed_proof
    - intent: card_forgot_pin
    - intent: course_change
    - intent: course_pay
    - intent: course_refund
    - intent: course_enrolment_dates
    - intent: facility_change
  - action: action_answer

- rule: Show the fares
  steps:
  - intent: card_price
  - action: action_show_fares

- rule: Show courses
  steps:
  - or:
    - intent: course_catalogue
    - intent: course_schedule
    - intent: course_price
    - intent: course_places
    - intent: course_requirements
  - action: action_show_courses

- rule: Show opening hours
  steps:
  - intent: opening_hours
  - action: action_show_hours

- rule: Show prices
  steps:
  - intent: facility_price
  - action: action_show_prices

- rule: Say what the bot does
  steps:
  - intent: help
  - action: utter_help

- rule: Accept thanks
  steps:
  - intent: thanks
  - action: utter_thanks

- rule: Say goodbye and sign out
  steps:
  - intent: goodbye
  - action: action_say_goodbye

- rule: Decline other subjects
  steps:
  - intent: out_of_scope
  - action: utter_out_of_scope

- rule: Accept a yes that answers nothing
  steps:
  - intent: affirm
  - action: utter_anything_else

- rule: Give up
  steps:
  - or:
    - intent: stop
    - intent: deny
  - action: action_give_up

- rule: Change language
  steps:
  - intent: change_language
  - action: action_change_language
  - action: utter_language_in_use

- rule: Offer two guesses when unsure
  steps:
  - or:
    - intent: nlu_fallback
    - intent: inform
  - action: action_offer_guesses

- rule: Start the booking form
  steps:
  - intent: facility_book
  - action: booking_form
  - active_loop: booking_form

- rule: End the booking form
  condition:
  - active_loop: booking_form
  steps:
  - action: booking_form
  - active_loop: null

- rule: Start the cancellation form
  steps:
  - intent: facility_cancel
  - action: cancellation_form
  - active_loop: cancellation_form

- rule: End the cancellation form
  condition:
  - active_loop: cancellation_form
  steps:
  - action: cancellation_form
  - active_loop: null

- rule: Start the enrolment form
  steps:
  - intent: course_enrol
  - action: enrolment_form
  - active_loop: enrolment_form

- rule: End the enrolment form
  condition:
  - active_loop: enrolment_form
  steps:
  - action: enrolment_form
  - active_loop: null

- rule: Start the leaving form
  steps:
  - intent: course_leave
  - action: leaving_form
  - active_loop: leaving_form

- rule: End the leaving form
  condition:
  - active_loop: leaving_form
  steps:
  - action: leaving_form
  - active_loop: null

- rule: Start the card form
  steps:
  - intent: card_apply
  - action: card_form
  - active_loop: card_form

- rule: End the card form
  condition:
  - active_loop: card_form
  steps:
  - action: card_form
  - active_loop: null

- rule: Start the overview form
  steps:
  - intent: my_bookings
  - action: overview_form
  - active_loop: overview_form

- rule: End the overview form
  condition:
  - active_loop: overview_form
  steps:
  - action: overview_form
  - active_loop: null
