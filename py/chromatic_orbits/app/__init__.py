"""The rooms: events from the page in, drawings and view state out."""
