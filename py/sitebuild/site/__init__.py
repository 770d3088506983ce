"""Pages, bundles and pictures, gathered into dist/."""
