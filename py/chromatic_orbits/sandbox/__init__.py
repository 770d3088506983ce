"""The sandbox's page and its panels."""
