"""The print shop: one layout and one painter for the preview and every export."""
