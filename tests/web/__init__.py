"""A package, so that Playwright stops before other tests want the event loop."""
