"""Stake Engine's books, and the folders in which a maths team publishes them."""
