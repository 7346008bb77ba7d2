# One action answers every message: a rule sees one intent, and a message may hold several. List a new intent here.
version: "3.1"

rules:
- rule: Change language, then respond in it
  steps:
  - intent: change_language
  - action: action_change_language
  - action: action_respond

- rule: Respond
  steps:
  - or:
    - intent: card_apply
    - intent: card_price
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
    - intent: course_enrol
    - intent: course_leave
    - intent: course_change
    - intent: course_pay
    - intent: course_catalogue
    - intent: course_schedule
    - intent: course_price
    - intent: course_places
    - intent: course_refund
    - intent: course_enrolment_dates
    - intent: course_requirements
    - intent: facility_book
    - intent: facility_cancel
    - intent: facility_change
    - intent: facility_price
    - intent: opening_hours
    - intent: my_bookings
    - intent: inform
    - intent: affirm
    - intent: deny
    - intent: hesitate
    - intent: stop
    - intent: greet
    - intent: goodbye
    - intent: thanks
    - intent: help
    - intent: contact_staff
    - intent: lost_property
    - intent: other_hours
    - intent: other_papers
    - intent: out_of_scope
    - intent: nlu_fallback
  - action: action_respond
