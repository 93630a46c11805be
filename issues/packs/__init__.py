"""Packs on the site: a board made into an exam for the inbox task, and the store that holds each once."""
