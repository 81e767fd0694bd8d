"""A game at the table, with no screen. Front ends draw a seat's `Scene`, and send back picks."""
