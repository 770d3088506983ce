"""The field guide’s live figures. Each is a real run of the engine, with one number to change."""
