"""The loops of `validate` that go looking for a fault, and do not wait for play to meet it."""
