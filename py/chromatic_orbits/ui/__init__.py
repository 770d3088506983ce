"""What the pages share: events in and packets out, storage, undo, and the common panels."""
