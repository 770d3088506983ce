"""Scenes: the built-in ones, and files that hold others."""
