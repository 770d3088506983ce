"""Any painting, scene or lesson in a frame on another site."""
