"""A painting as data: its commands and its link. Nothing here runs a simulation."""
