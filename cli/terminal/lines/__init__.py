"""Line mode, for pipes, screen readers and simple terminals."""
