"""One layout and one painter for the preview and every exported file."""
