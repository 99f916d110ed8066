"""Authoritative round results, their readers, and the stand-in server."""
