"""Cards, bookings and enrolments in SQLite."""
